import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import type { World } from 'bitecs'
import type { Action, Move } from '../move.ts'

/** What the game's guns are loaded with. */
export const AMMO = 'gold'
const WEAPONS = ['rod', 'key', 'vest']

/** Installs weapons, and makes some of the game's items such. */
export function addWeaponRules(world: World): void {
  arms.installWeapons(world, { sweepRate: 10 })
  const heat = { spread: 0.4, perShot: 0.3, coolTime: 2 }
  const magazine = { magazine: 4, ammo: AMMO, reloadTime: 0.3 }
  arms.defineWeapon(world, 'rod', { damage: 15, interval: 0.2, automatic: true, pellets: 2, heat, ...magazine })
  const projectile = { speed: 12, lifetime: 1.5, gravity: 1, blast: { radius: 3, onImpact: false } }
  arms.defineWeapon(world, 'key', { damage: 20, interval: 0.4, burst: 2, spread: 0.05, drawTime: 0.1, projectile })
  arms.defineWeapon(world, 'vest', { damage: 25, interval: 0.5, range: 6, melee: { arc: 3 } })
}

export const anyWeapon = (m: Move, who: number) => m.stackOf(who, ({ item }) => WEAPONS.includes(item))?.id ?? 0

/** Towards someone, mostly. */
export function anyAim(m: Move, who: number): play.Position {
  const [from, to] = [who, m.living()].map((eid) => play.getPosition(m.world, eid) ?? m.place())
  return m.orBad([to[0] - from[0], -0.3, to[2] - from[2]])
}

/** It hands out the weapon first, since few would have it in hand by chance. */
function withWeapon(items: readonly string[], act: (m: Move, who: number) => ReturnType<Action>): Action {
  return (m) => {
    const [who, item] = [m.player(), m.pick(items)]
    if (arms.getWeaponState(m.world, who)?.item === item) return act(m, who)
    const owned = () => m.stackOf(who, (stack) => stack.item === item)?.id
    if (owned() === undefined && play.giveItem(m.world, who, item).ok) m.game.books.enter(item, 1)
    arms.wield(m.world, who, owned() ?? 0)
    return act(m, who)
  }
}

function whenDown(m: Move): ReturnType<Action> {
  const down = () => play.getPlayers(m.world).filter((player) => play.isDowned(m.world, player))
  if (down().length === 0) play.applyDamage(m.world, m.player(), { amount: 500 })
  return down().length === 0 ? undefined : play.helpUp(m.world, m.among(down()), m.chance(0.5) ? m.player() : 0)
}

/** Weapons, and the downed. */
export const WEAPON_ACTIONS: Record<string, Action> = {
  wield: (m, who = m.player()) => arms.wield(m.world, who, anyWeapon(m, who)),
  startFiring: withWeapon(WEAPONS, (m, who) => {
    arms.aim(m.world, who, anyAim(m, who))
    return arms.startFiring(m.world, who)
  }),
  stopFiring: (m) => arms.stopFiring(m.world, m.player()),
  reload: withWeapon(['rod'], (m, who) => {
    const result = arms.reload(m.world, who)
    return result.ok && m.chance(0.2) ? arms.cancelReload(m.world, who) : result
  }),
  helpUp: whenDown,
  setHealth: (m) => play.setHealth(m.world, m.living(), m.count(150)),
}
