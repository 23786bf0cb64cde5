// The battle as every contender plays it. Fighters, starts and gates are named by their numbers.
import { TEAMS } from '../work.ts'

export const HEALTH = 100
export const SHIELD = 20
export const DAMAGE = 10
export const COINS = 5
export const FIGHTERS_PER_START = 250
export const FIGHTERS_PER_GATE = 100
export const SIGHT_RANGE = 40
/** Short, so that the dead are coming back by the time the warm-up ends. */
export const WAIT_SECONDS = 0.05

/** Each team has a camp behind the field, with starts 4 m apart. Starts take turns at the teams. */
export function placeOfStart(index: number): [number, number, number] {
  const [camp, place] = [index % TEAMS.length, Math.floor(index / TEAMS.length)]
  return [500 * camp + 4 * (place % 100), 0, -30 - 4 * Math.floor(place / 100)]
}

export interface Totals {
  deaths: number
  /** Those that were looted. */
  bags: number
  respawns: number
  gateUses: number
}

export interface FighterState {
  readonly health: number
  readonly shield: number
  /** What it carries, and what lies in its bag. */
  readonly coins: readonly [number, number]
  readonly position: readonly number[]
}

/** One contender's battle. One who respawns fetches its coins and returns to its post, which frees the start. */
export interface Battle {
  readonly totals: Totals
  /** Queues a hit. */
  shoot(source: number, target: number): void
  /** Unlocks a locked gate, closes an open one, or opens a closed one. */
  useGate(gate: number, by: number): void
  move(fighter: number, x: number, z: number): void
  step(): void
  readFighter(fighter: number): FighterState
  readGate(gate: number): { readonly open: boolean; readonly locked: boolean }
}

/** Sets a battle up. Each fighter has taken one hit of the given points. */
export type CreateBattle = (wounds: readonly number[]) => Battle
