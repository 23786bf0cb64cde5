import { addEntity, entityExists, removeEntity, type World } from 'bitecs'
import * as play from 'bitplay'
import { createGame, useIndex } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, digest, FRAME, MAX_HEALTH, placeOf } from '../work.ts'

// Of every ten entities, seven are fighters, one is a chest, one an open door that will close, and one a bag that
// will expire. Those two waits outlast the measurement.
const WAIT_SECONDS = 1_000_000
const STEPS = 100_000
const COINS = 5

type Kind = 'fighter' | 'chest' | 'door' | 'bag'

const KINDS: readonly Kind[] = [...Array<Kind>(7).fill('fighter'), 'chest', 'door', 'bag']
const kindOf = (index: number): Kind => KINDS[index % KINDS.length]
const waits = (kind: Kind): boolean => kind === 'door' || kind === 'bag'

/** What an entity shows of its state: health, a count of coins, or 1 while it is open or still there. */
const AT_FIRST: Record<Kind, number> = { fighter: MAX_HEALTH, chest: COINS, door: 1, bag: 1 }

/** Digests the state, then again after the waits: idle steps must change nothing, and forget no deadline. */
function beforeAndAfter(step: (dt: number) => void, readAll: () => ArrayLike<number>): string {
  const before = digest(readAll())
  step(WAIT_SECONDS)
  return `${before}-${digest(readAll())}`
}

function fill(world: World, eid: number): number {
  play.addInventory(world, eid, { slots: 24 })
  play.giveItem(world, eid, 'coin', COINS)
  return eid
}

function bitplay(size: number): Trial {
  const world = createGame('announced', { deathBags: { lifetime: WAIT_SECONDS } })
  play.defineItem(world, 'coin', { maxStack: 100 })

  let lastBag = 0
  play.on(world, play.BagDropped, ({ bag }) => (lastBag = bag))
  const add: Record<Kind, (index: number) => number> = {
    fighter: (index) => addFighter(world, index),
    chest: () => fill(world, addEntity(world)),
    door(index) {
      const door = play.addDoor(world, addEntity(world), { position: placeOf(index), autoCloseDelay: WAIT_SECONDS })
      play.operateDoor(world, door, 'open')
      return door
    },
    bag(index) {
      const victim = fill(world, addFighter(world, index))
      play.setCharacter(world, victim, victim)
      play.addRespawn(world, victim)
      play.kill(world, victim)
      removeEntity(world, victim)
      return lastBag
    },
  }
  const read: Record<Kind, (eid: number) => number> = {
    fighter: (eid) => play.getHealth(world, eid),
    chest: (eid) => play.countItems(world, eid, 'coin'),
    door: (eid) => Number(play.getDoorState(world, eid)?.open),
    bag: (eid) => Number(entityExists(world, eid)),
  }
  const entities = Array.from({ length: size }, (_, index) => add[kindOf(index)](index))
  useIndex(world)
  // Let the doors finish opening.
  play.step(world, 2)

  return {
    operations: STEPS,
    run() {
      for (let i = 0; i < STEPS; i++) play.step(world, FRAME)
    },
    checksum: () =>
      beforeAndAfter(
        (dt) => play.step(world, dt),
        () => entities.map((eid, index) => read[kindOf(index)](eid)),
      ),
  }
}

/** Timers wait in a list with the soonest last, so a step looks at one. */
function plainObjects(size: number): Trial {
  const entities = Array.from({ length: size }, (_, index) => ({ kind: kindOf(index), state: AT_FIRST[kindOf(index)] }))
  const timers = entities.filter(({ kind }) => waits(kind)).map((entity) => ({ due: WAIT_SECONDS, entity }))
  const clock = { now: 0 }

  function step(dt: number): void {
    clock.now += dt
    while (timers.length > 0 && timers[timers.length - 1].due <= clock.now) timers.pop()!.entity.state = 0
  }

  return {
    operations: STEPS,
    run() {
      for (let i = 0; i < STEPS; i++) step(FRAME)
    },
    checksum: () => beforeAndAfter(step, () => entities.map(({ state }) => state)),
  }
}

/** A column of deadlines. With `polled` each step passes over it; without, only a step that reaches the soonest. */
function bareArrays(size: number, polled: boolean): Trial {
  const states = Float64Array.from({ length: size }, (_, index) => AT_FIRST[kindOf(index)])
  const deadlines = Float64Array.from({ length: size }, (_, index) => (waits(kindOf(index)) ? WAIT_SECONDS : Infinity))
  const clock = { now: 0, soonest: WAIT_SECONDS }

  function runDue(now: number): void {
    for (let i = 0; i < size; i++) {
      if (deadlines[i] > now) continue
      deadlines[i] = Infinity
      states[i] = 0
    }
  }

  function step(dt: number): void {
    clock.now += dt
    if (polled) runDue(clock.now)
    else if (clock.soonest <= clock.now) {
      runDue(clock.now)
      clock.soonest = deadlines.reduce((a, b) => Math.min(a, b))
    }
  }

  // A pass is so slow that a round has to take fewer steps.
  const steps = polled ? Math.ceil(10_000_000 / size) : STEPS
  return {
    operations: steps,
    run() {
      for (let i = 0; i < steps; i++) step(FRAME)
    },
    checksum: () => beforeAndAfter(step, () => states),
  }
}

export const scenario: Scenario = {
  description: 'a step among fighters, chests, open doors and bags, with nothing due',
  unit: 'step',
  sizes: [1000, 100_000, 1_000_000],
  contenders: {
    bitplay,
    'plain objects': plainObjects,
    'bare arrays': (size) => bareArrays(size, false),
    'one pass over a column': (size) => bareArrays(size, true),
  },
}
