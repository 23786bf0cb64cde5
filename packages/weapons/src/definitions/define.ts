import { coreOf, tagId } from '@bitplay/core'
import { checkOptions, checkValue, freezeJson, is, mustBe, show, withDefaults } from '@bitplay/core/plugin'
import { getItemDefinition } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { weaponsState } from '../state.ts'
import {
  BLAST_CHECKS,
  FALLOFF_CHECKS,
  HEAT_CHECKS,
  MELEE_CHECKS,
  PROJECTILE_CHECKS,
  WEAPON_CHECKS,
  type WeaponOptions,
} from './options.ts'

type WithoutDefault = 'magazine' | 'ammo' | 'heat' | 'falloff' | 'projectile' | 'melee' | 'thrown' | 'throughFriends'

/** A kind of weapon: the options of `defineWeapon`, with their defaults filled in. */
export type WeaponDefinition = Readonly<
  Required<Omit<WeaponOptions, WithoutDefault>> & Pick<WeaponOptions, WithoutDefault>
>

const CALL = 'defineWeapon'
const RANGE_METRES = 100
const MELEE_METRES = 2

/** Makes a defined item a weapon, once for a world and alike on every machine. */
export function defineWeapon(world: World, item: string, options: WeaponOptions): void {
  const { definitions } = weaponsState(world)
  checkValue(CALL, 'the item', item, is.tag)
  checkParts(options)
  const fault = findItemFault(world, item, options) ?? findConflict(options)
  if (fault !== undefined) throw new Error(`${CALL}: ${fault}`)
  const range = (options.melee ? MELEE_METRES : RANGE_METRES) * coreOf(world).settings.unitsPerMetre
  const { damage, interval } = options
  const timing = { automatic: false, reloadTime: 0, drawTime: 0, burst: 1, burstInterval: interval }
  const defaults: WeaponDefinition = { damage, interval, range, type: '', pellets: 1, spread: 0, parts: {}, ...timing }
  definitions.set(tagId(world, item), freezeJson(withDefaults(defaults, options), 'the weapon'))
}

/** What `defineWeapon` was given for an item, frozen, or `undefined` if it is no weapon. */
export function getWeaponDefinition(world: World, item: string): WeaponDefinition | undefined {
  const { definitions } = weaponsState(world)
  return getItemDefinition(world, item) && definitions.get(tagId(world, item))
}

function checkParts(options: WeaponOptions): void {
  checkOptions(CALL, options, WEAPON_CHECKS)
  const { heat, falloff, projectile, melee } = options
  if (heat) checkOptions(`${CALL}: heat`, heat, HEAT_CHECKS)
  if (falloff) checkOptions(`${CALL}: falloff`, falloff, FALLOFF_CHECKS)
  if (projectile) checkOptions(`${CALL}: projectile`, projectile, PROJECTILE_CHECKS)
  if (projectile?.blast) checkOptions(`${CALL}: projectile.blast`, projectile.blast, BLAST_CHECKS)
  if (melee) checkOptions(`${CALL}: melee`, melee, MELEE_CHECKS)
}

function findItemFault(world: World, item: string, { magazine }: WeaponOptions): string | undefined {
  const definition = getItemDefinition(world, item)
  if (!definition) return `no item ${show(item)} is defined: call defineItem first`
  if (getWeaponDefinition(world, item)) return `this world has the weapon ${show(item)} already`
  // Splitting a stack would double its rounds.
  if (magazine !== undefined && definition.maxStack > 1)
    return `a weapon with a magazine does not stack, but the maxStack of ${show(item)} is ${definition.maxStack}`
  return undefined
}

function findConflict(options: WeaponOptions): string | undefined {
  const { magazine, ammo, falloff, projectile, melee, thrown, throughFriends } = options
  if (throughFriends && (projectile || melee)) return 'throughFriends is for hitscan, not for a projectile or melee'
  if (thrown && (!projectile || magazine !== undefined)) return 'a thrown weapon has a projectile, and no magazine'
  if (ammo !== undefined && magazine === undefined) return `ammo is ${show(ammo)}, but there is no magazine to load`
  if (melee && projectile) return 'a weapon has either melee or projectile, not both'
  if (falloff && falloff.to < falloff.from) return mustBe('falloff.to', `at least from (${falloff.from})`, falloff.to)
  const { radius = 0, innerRadius = 0 } = projectile?.blast ?? {}
  return innerRadius > radius ? mustBe('blast.innerRadius', `at most radius (${radius})`, innerRadius) : undefined
}
