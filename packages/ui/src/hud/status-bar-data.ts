import { isInstalled } from '@bitplay/core/plugin'
import {
  combatOf,
  countItems,
  getBleedOut,
  getCharacter,
  getEffects,
  getHealth,
  getLocalPlayer,
  getShield,
  has,
  isDowned,
} from '@bitplay/gameplay'
import { getWeaponDefinition, getWeaponState } from '@bitplay/weapons'
import type { World } from 'bitecs'
import { nameItem } from '../names.ts'
import { watchData } from '../watch.ts'

/** The weapon in hand, as a status bar shows it. */
export interface ShownWeapon {
  /** Its item's id. */
  readonly item: string
  /** Its item's name. */
  readonly name: string
  /** The rounds in it; `Infinity` without a magazine. */
  readonly loaded: number
  /** The rounds that are carried for it; `Infinity` if reloading is free. */
  readonly reserve: number
  /** Whether a reload is under way. */
  readonly reloading: boolean
}

/** What a status bar shows for the local player. Points and seconds are whole, and rounded up. */
export interface StatusBarData {
  /** The points of health. */
  readonly health: number
  /** The most that it can have. */
  readonly maxHealth: number
  /** The points of shield. */
  readonly shield: number
  /** 0 for one without a shield. */
  readonly maxShield: number
  /** The effects in the order they began. `secondsLeft` may be `Infinity`. */
  readonly effects: readonly { readonly effect: string; readonly stacks: number; readonly secondsLeft: number }[]
  /** The seconds until it bleeds out; `undefined` unless it is down. */
  readonly bleedOut: number | undefined
  /** `undefined` with nothing in hand, and in a world without weapons. */
  readonly weapon: ShownWeapon | undefined
}

/** What the status bar shows now, or `undefined` while the local player has no health to show. */
export function getStatusBar(world: World): StatusBarData | undefined {
  const { Health } = combatOf(world)
  const player = getLocalPlayer(world)
  const body = [getCharacter(world, player), player].find((eid) => eid !== 0 && has(world, eid, Health))
  if (!body) return undefined
  return {
    health: Math.ceil(getHealth(world, body)),
    maxHealth: Math.ceil(Health.max[body]),
    shield: Math.ceil(getShield(world, body)),
    maxShield: Math.ceil(Health.maxShield[body]),
    effects: getEffects(world, body).map(({ effect, stacks, remaining }) => ({
      effect,
      stacks,
      secondsLeft: Math.ceil(remaining),
    })),
    bleedOut: isDowned(world, body) ? Math.ceil(getBleedOut(world, body)) : undefined,
    weapon: isInstalled(world, 'weapons') ? readWeapon(world, getCharacter(world, player) || player) : undefined,
  }
}

function readWeapon(world: World, body: number): ShownWeapon | undefined {
  const state = getWeaponState(world, body)
  if (!state) return undefined
  const ammo = getWeaponDefinition(world, state.item)?.ammo
  return { ...state, name: nameItem(world, state.item), reserve: ammo ? countItems(world, body, ammo) : Infinity }
}

/** Calls `onChange` now, and in each step in which the data differs. Returns the function that stops it. */
export function watchStatusBar(world: World, onChange: (data: StatusBarData | undefined) => void): () => void {
  return watchData(world, 'watchStatusBar', () => getStatusBar(world), onChange)
}
