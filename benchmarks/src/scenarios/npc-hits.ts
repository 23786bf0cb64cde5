import { addEntity, type World } from 'bitecs'
import { addTeam, queueDamage, setCharacter } from 'bitplay'
import { bitplay } from '../hits/bitplay.ts'
import { plainObjects } from '../hits/plain-objects.ts'
import { PLAYERS, type Contender } from '../hits/rules.ts'
import { trialOf } from '../hits/trial.ts'
import type { Scenario } from '../scenario.ts'
import { addFighter, TEAMS } from '../work.ts'

const GRAIN = 1 / 4

function addBot(world: World, index: number): number {
  const eid = addFighter(world, index)
  setCharacter(world, eid, eid)
  return eid
}

function addTurret(world: World, index: number): number {
  return addTeam(world, addEntity(world), { team: TEAMS[index % TEAMS.length] })
}

function hitsFrom(size: number, addSource: (world: World, index: number) => number): Contender<number> {
  const game = bitplay(size)
  const { world } = game
  const sources = Array.from({ length: PLAYERS }, (_, index) => addSource(world, index))
  return {
    ...game,
    queue: (target, index, amount) => void queueDamage(world, target, { amount, source: sources[index] }),
  }
}

export const scenario: Scenario = {
  description:
    'queued hits from 64 AI characters, or from 64 turrets that are no characters: no player earns an assist',
  unit: 'hit',
  sizes: [1000, 100_000],
  warmUps: 6,
  rounds: 11,
  contenders: {
    bitplay: (size) => trialOf(hitsFrom(size, addBot), GRAIN),
    'bitplay, turrets': (size) => trialOf(hitsFrom(size, addTurret), GRAIN),
    'plain objects': (size) => trialOf(plainObjects(size, false), GRAIN),
  },
}
