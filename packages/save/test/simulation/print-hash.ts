// Prints the hashes of a few simulated games, which `.ci/check-engines` compares between JavaScript engines.

import { hashWorld } from '../../src/index.ts'
import { Simulation } from './simulation.ts'

for (const seed of [1, 2]) console.log(hashWorld((await new Simulation(seed, { quick: true }).run(15)).game.world))
