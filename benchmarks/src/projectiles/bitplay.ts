import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import * as arms from 'bitplay/weapons'
import { createGame, walkersOf } from '../field.ts'
import { FRAME, MAX_HEALTH } from '../work.ts'
import { aimOf, DAMAGE, EYE_HEIGHT, postsOf, SHOOTERS_APART, SPEED, type Range } from './rules.ts'

/** Shots leave `lift` above the fighters' eyes. */
export function bitplay(size: number, lift: number): Range {
  const world = createGame('announced')
  arms.installWeapons(world)
  play.defineItem(world, 'gun')
  arms.defineWeapon(world, 'gun', { damage: DAMAGE, interval: 0.001, projectile: { speed: SPEED, lifetime: 3600 } })
  const postOf = postsOf(size)
  const fighters = Array.from({ length: size }, (_, index) =>
    play.addHealth(world, play.addCharacter(world, addEntity(world), { position: postOf(index) }), { max: MAX_HEALTH }),
  )
  function arm(eid: number, index: number): void {
    play.giveItem(world, play.addInventory(world, eid, { slots: 1 }), 'gun')
    arms.wield(world, eid, play.getStacks(world, eid)[0].id)
    arms.aim(world, eid, aimOf(index))
    play.addCharacter(world, eid, { eyeHeight: EYE_HEIGHT + lift })
    arms.startFiring(world, eid)
    play.addCharacter(world, eid, { eyeHeight: EYE_HEIGHT })
  }
  play.on(world, arms.ProjectileEnded, ({ shooter }) => arms.startFiring(world, shooter))
  return {
    ...walkersOf(world, fighters),
    open: () => fighters.forEach((eid, index) => index % SHOOTERS_APART === 0 && arm(eid, index)),
    step: () => play.step(world, FRAME),
    losses: () => fighters.map((eid) => MAX_HEALTH - play.getHealth(world, eid)),
  }
}
