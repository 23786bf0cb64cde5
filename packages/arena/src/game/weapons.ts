import { applyEffect, Damaged, getStacks, giveItem, on, removeItem, type EffectOptions } from '@bitplay/gameplay'
import { defineWeapon, getWeaponState, installWeapons, reload, startFiring, stopFiring, wield } from '@bitplay/weapons'
import type { World } from 'bitecs'
import { GRENADE, RIFLE } from './items.ts'

export const RIFLE_METRES = 10
export const MAGAZINE = 12
export const BLAST_METRES = 3
const THROW_METRES = 9
const FUSE_SECONDS = 0.8
const BLAST = 'damage.blast'
const BURNING: EffectOptions = { effect: 'effect.burning', duration: 3, interval: 0.5, damage: 3, type: 'damage.fire' }

/** A rifle that reloads for free, and a grenade that sets its victims on fire. */
export function installArmoury(world: World, metre: number, avoidsGrenades: boolean): void {
  installWeapons(world, { dangerTime: avoidsGrenades ? FUSE_SECONDS : 0 })
  defineWeapon(world, RIFLE, {
    damage: 20,
    type: 'damage.bullet',
    interval: 0.25,
    range: RIFLE_METRES * metre,
    magazine: MAGAZINE,
    reloadTime: 1.2,
    // Fighters pass through each other, so a teammate may well stand in the muzzle.
    throughFriends: true,
  })
  defineWeapon(world, GRENADE, {
    thrown: true,
    damage: 0,
    interval: 0.5,
    projectile: {
      speed: (THROW_METRES * metre) / FUSE_SECONDS,
      lifetime: FUSE_SECONDS,
      blast: { amount: 60, radius: BLAST_METRES * metre, type: BLAST, onImpact: false },
    },
  })
  on(world, Damaged, ({ target, source, type }) => {
    if (type === BLAST) applyEffect(world, target, { ...BURNING, source })
  })
}

/** Puts a full rifle in a fighter's hands, in place of the one that it had. */
export function issueRifle(world: World, character: number): void {
  removeItem(world, character, RIFLE)
  const given = giveItem(world, character, RIFLE, 1, { traits: { loaded: MAGAZINE } })
  if (given.ok) wield(world, character, given.stacks[0])
}

/** Fires one shot, if one is due. The last one begins a reload. */
export function tapTrigger(world: World, who: number): void {
  // It may have been dropped, and picked up again.
  if (!getWeaponState(world, who)) wield(world, who, getStacks(world, who).find(({ item }) => item === RIFLE)?.id ?? 0)
  startFiring(world, who)
  stopFiring(world, who)
  if (getWeaponState(world, who)?.loaded === 0) reload(world, who)
}
