import * as play from '@bitplay/gameplay'
import { addEntity, createWorld } from 'bitecs'
import * as arms from '../src/index.ts'

/** A shooter at the origin with one weapon in hand, in a world in debug mode. */
export function createRange(weapon: Partial<arms.WeaponOptions>, options: play.GameplayOptions = {}) {
  const world = createWorld()
  play.installGameplay(world, { ...options, core: { seed: 1, debug: true, ...options.core } })
  arms.installWeapons(world)
  play.defineItem(world, 'gun')
  play.defineItem(world, 'ammo.light', { maxStack: 50 })
  arms.defineWeapon(world, 'gun', { damage: 10, interval: 0.1, ...weapon })
  const arm = (id = 'a', team = 'team.red') => {
    const { player, character } = play.createPlayer(world, { id, team })
    play.setPosition(world, player, [0, 0, 0])
    play.giveItem(world, player, 'gun')
    const stack = play.getStacks(world, player)[0].id
    arms.wield(world, player, stack)
    return { player, character, stack }
  }
  const addTarget = (position: play.Position, max = 1000) =>
    play.addHealth(world, play.addCharacter(world, addEntity(world), { position }), { max })
  const record = <F extends play.Fields>(event: play.GameEvent<F>) => {
    const heard: (play.Values<F> & { at: number })[] = []
    play.on(world, event, (payload) => void heard.push({ ...payload, at: play.getTime(world) }))
    return heard
  }
  const run = (seconds: number, dt: number) => {
    for (let i = 0; i < Math.round(seconds / dt); i++) play.step(world, dt)
  }
  const lost = (target: number) => 1000 - play.getHealth(world, target)
  return { world, arm, addTarget, record, run, lost, shots: record(arms.Fired) }
}

/** A wall across the x axis, which has only `isVisible`. */
export function addWall(world: Parameters<typeof play.step>[0], x: number, thickness = 0.05): void {
  play.addObstacles(world, { isVisible: (a, b) => Math.max(a[0], b[0]) < x || Math.min(a[0], b[0]) > x + thickness })
}
