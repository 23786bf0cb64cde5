// Capture the flag with guns, the downed and squads at once.

import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import * as arms from '@bitplay/weapons'
import type { World } from 'bitecs'
import { expect, test } from 'vitest'
import * as match from '../src/index.ts'
import { BLUE, createGame, join, must, named, RED, reload } from './game.ts'

const RIFLE = { damage: 40, interval: 0.25, automatic: true, magazine: 3, ammo: 'ammo', reloadTime: 1 }

function build(up: 'y' | 'z'): World {
  const settings = { ...match.CAPTURE_THE_FLAG, scoreLimit: 1, rounds: 3, roundBreak: 2 }
  const world = createGame(settings, { core: { up }, teams: { squads: true }, respawn: { autoRespawn: true } })
  play.installDowned(world, { bleedOut: 5, reviveTime: 1 })
  arms.installWeapons(world)
  play.defineItem(world, 'rifle')
  play.defineItem(world, 'ammo.light', { maxStack: 50 })
  arms.defineWeapon(world, 'rifle', { ...RIFLE, projectile: { speed: 20, lifetime: 2 } })
  match.addFlag(world, named(world, 'red'), { position: [-30, 0, 0], team: RED })
  match.addFlag(world, named(world, 'blue'), { position: [10, 0, 0], team: BLUE })
  return world
}

function playThrough(up: 'y' | 'z', dt: number, isLoaded: boolean) {
  let world = build(up)
  const who = (id: string) => play.findPlayer(world, id)
  const walk = (id: string, x: number) => play.setPosition(world, who(id), [x, 0, 0])
  const seen: unknown[] = []
  function wait(seconds: number): void {
    if (isLoaded) world = reload(world, build(up))
    for (let left = seconds; left > 0; left -= dt) play.step(world, Math.min(dt, left))
    const { status } = match.getFlagState(world, play.findByStableId(world, 'blue'))!
    const rounds = arms.getWeaponState(world, who('guard'))!.loaded + play.countItems(world, who('guard'), 'ammo')
    seen.push([status, play.isDowned(world, who('runner')), rounds, match.getMatch(world).phase])
  }
  join(world, 'runner', 'team.red.alpha')
  join(world, 'medic', 'team.red.bravo')
  const guard = join(world, 'guard', 'team.blue.alpha')
  for (const item of ['rifle', 'pack']) play.giveItem(world, guard, item)
  const [rifle, pack] = play.getStacks(world, guard)
  play.giveItem(world, pack.contents!, 'ammo.light', 10)
  must(arms.wield(world, guard, rifle.id))
  must(arms.reload(world, guard))
  walk('guard', 0)
  walk('runner', 10)
  wait(1)
  must(arms.startFiring(world, who('guard')))
  wait(0.25)
  wait(1.75)
  walk('medic', 11)
  must(play.interact(world, who('medic'), play.getCharacter(world, who('runner'))))
  walk('guard', -10)
  wait(0.5)
  wait(1)
  walk('medic', -30)
  wait(1)
  wait(4)
  return { seen, board: match.getScoreboard(world).sides.map(({ wins }) => wins), world }
}

test.each(['y', 'z'] as const)('with %s up it ends alike in long steps, in short ones and across saves', (up) => {
  const runs = [playThrough(up, 99, false), playThrough(up, 1 / 64, false), playThrough(up, 1 / 8, true)]
  for (const { seen, board, world } of runs) {
    expect(seen).toEqual([
      ['carried', false, 10, 'playing'],
      ['carried', false, 8, 'playing'],
      ['dropped', true, 7, 'playing'],
      ['carried', true, 7, 'playing'],
      ['carried', false, 7, 'playing'],
      ['home', false, 7, 'roundOver'],
      ['home', false, 7, 'playing'],
    ])
    expect(board).toEqual([1, 0])
    expect(hashWorld(reload(world, build(up)))).toBe(hashWorld(world))
  }
})
