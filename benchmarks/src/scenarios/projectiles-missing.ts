import { projectileScenario } from '../projectiles/scenario.ts'

const LIFT = 1

export const scenario = projectileScenario('the same step as `projectiles`, with shots that pass over all heads', LIFT)
