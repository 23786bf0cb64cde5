import { battleScenario } from '../battle/contenders.ts'
import type { Scenario } from '../scenario.ts'

export const scenario: Scenario = {
  description: 'a step of the same battle, in which every fighter also moves',
  ...battleScenario(true),
}
