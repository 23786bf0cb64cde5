import * as play from '@bitplay/gameplay'
import { addEntity, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { saveWorld } from '../../src/index.ts'
import type { Game } from '../core-worlds.ts'
import { gameAt, join, move, ownedBy } from './worlds.ts'

interface Timer {
  start(game: Game, player: number): unknown
  /** What changes as the time passes. */
  read(game: Game, player: number): unknown
}

const thing = (world: World): number => play.findByStableId(world, 'thing')

const TIMERS: Record<string, Timer> = {
  "a deadline of the game's own": {
    start: ({ world, Thing }, player) => play.attach(world, player, Thing, { dueAt: play.getTime(world) + 3 }),
    read: ({ world, Thing }, player) => Thing.dueAt[player] - play.getTime(world),
  },
  'a poison': {
    start: ({ world }, player) => play.applyEffect(world, player, { effect: 'effect.poison', duration: 4, damage: 5 }),
    read: ({ world }, player) => play.getHealth(world, player),
  },
  "a shield's delay": {
    start({ world }, player) {
      play.addHealth(world, play.getCharacter(world, player), { shield: 20, shieldDelay: 3, shieldRate: 4, regen: 1 })
      play.applyDamage(world, player, { amount: 50 })
    },
    read: ({ world }, player) => [play.getHealth(world, player), play.getShield(world, player)],
  },
  'a wait to respawn': {
    start: ({ world }, player) => play.kill(world, player),
    read: ({ world }, player) => [play.isAlive(world, player), play.checkRespawn(world, player).ok],
  },
  'a cooldown': {
    start({ world }, player) {
      play.addInteractable(world, ownedBy(world, player, 'thing'), { text: 'Ring', position: [1, 0, 2], cooldown: 3 })
      play.interact(world, player, thing(world))
    },
    read: ({ world }, player) => play.getPrompt(world, player, thing(world)).available,
  },
  "a door's swing": {
    start({ world }, player) {
      play.addDoor(world, ownedBy(world, player, 'thing'), {
        position: [9, 0, 9],
        motion: { kind: 'slide', duration: 2 },
        autoCloseDelay: 1,
      })
      play.operateDoor(world, thing(world), 'open')
    },
    read: ({ world }) => play.getOpenAlpha(world, thing(world)),
  },
  "a bag's life": {
    start({ world }, player) {
      play.giveItem(world, player, 'gold')
      play.kill(world, player)
      play.setOwner(world, play.getDeathBags(world, player)[0].bag, player)
    },
    read: ({ world }, player) =>
      play.getDeathBags(world, player).map(({ droppedAt }) => droppedAt <= play.getTime(world)),
  },
}

function level(time: number): Game {
  const game = gameAt(time, {
    respawn: { delay: 2, autoRespawn: true, autoRespawnDelay: 4 },
    deathBags: { lifetime: 3 },
  })
  play.addStart(game.world, addEntity(game.world), { position: [0, 0, 0] })
  return game
}

function watchRun(timer: Timer, game: Game, player: number): string[] {
  return Array.from({ length: 20 }, () => (play.step(game.world, 0.25), JSON.stringify(timer.read(game, player))))
}

describe.each([
  [1000, 0],
  [0, 1000],
])('from a clock at %i to one at %i', (from, to) => {
  it.each(Object.keys(TIMERS))('%s runs on as if the player had stayed', (name) => {
    const timer = TIMERS[name]
    const [home, a, b] = [level(from), level(from), level(to)]
    for (const game of [home, a]) {
      timer.start(game, join(game.world).player)
      play.step(game.world, 1.5)
    }
    const player = move(a.world, b.world)
    expect(() => saveWorld(b.world)).not.toThrow()
    const stayed = watchRun(timer, home, play.findPlayer(home.world, 'ann'))
    expect(new Set(stayed).size).toBeGreaterThan(1)
    expect(watchRun(timer, b, player)).toEqual(stayed)
  })
})

it('ends a hold that was under way', () => {
  const [a, b] = [gameAt(0), gameAt(9)]
  const { player } = join(a.world)
  const lever = play.addInteractable(a.world, addEntity(a.world), {
    text: 'Pull',
    position: [1, 0, 2],
    holdDuration: 2,
  })
  expect(play.interact(a.world, player, lever)).toMatchObject({ held: true })
  const ann = move(a.world, b.world)
  expect(play.has(b.world, play.getCharacter(b.world, ann), play.interactionOf(b.world).Hold)).toBe(false)
})
