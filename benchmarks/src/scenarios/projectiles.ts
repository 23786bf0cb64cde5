import { projectileScenario } from '../projectiles/scenario.ts'

const LIFT = 0

export const scenario = projectileScenario(
  'a step in which all move, and a shot of every tenth is swept; those that hit are fired anew',
  LIFT,
)
