import { battleScenario } from '../battle/contenders.ts'
import type { Scenario } from '../scenario.ts'

export const scenario: Scenario = {
  description: 'a step of a battle, with hits, deaths, bags, respawns at scored starts, looting and locked gates',
  ...battleScenario(false),
}
