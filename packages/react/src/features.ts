import { on } from '@bitplay/core'
import { findInteractable, getHold, getPrompt, type HoldProgress, type Prompt } from '@bitplay/interaction'
import {
  getCarriedWeight,
  getEquipment,
  getInventory,
  getStacks,
  type EquippedItem,
  type InventoryLayout,
  type Stack,
} from '@bitplay/inventory'
import { getMatch, getScoreboard, type MatchStatus, type Scoreboard } from '@bitplay/match'
import { getRespawnState, getRespawnWait, getSelectableRespawnPoints, RespawnStateChanged } from '@bitplay/respawn'
import type { World } from 'bitecs'
import { eachStep, useFollowed, useWorldState } from './use-state.ts'

/** An inventory with all that a screen needs of it. */
export interface InventoryView extends InventoryLayout {
  /** As `getStacks` gives them. */
  readonly stacks: readonly Stack[]
  /** As `getEquipment` gives it. */
  readonly equipment: readonly EquippedItem[]
  /** As `getCarriedWeight` gives it. */
  readonly weight: number
}

/** What the player could use now. */
export interface PromptView extends Prompt {
  /** The interactable, for `requestInteract`. */
  readonly target: number
  /** While the player holds it: when that ends. The progress is left out, since it would render in every frame. */
  readonly hold: Omit<HoldProgress, 'progress'> | undefined
}

/** Where someone stands between death and life. */
export interface RespawnView {
  /** Dead from a death until the respawn. */
  readonly phase: 'alive' | 'dead'
  /** Whole seconds until a respawn is allowed, rounded up. */
  readonly secondsLeft: number
  /** As `getLives` gives them. */
  readonly lives: number
  /** How often it has died. */
  readonly deaths: number
  /** The points that it may choose. None for the living. */
  readonly points: readonly { readonly id: string; readonly name: string }[]
}

/** The inventory of `who`, or `undefined` while it has none that this machine may see. A drag shows without waiting for a step. */
export function useInventory(world: World, who: number): InventoryView | undefined {
  const read = (): InventoryView | undefined => {
    const layout = getInventory(world, who)
    return (
      layout && {
        ...layout,
        stacks: getStacks(world, who),
        equipment: getEquipment(world, who),
        weight: getCarriedWeight(world, who),
      }
    )
  }
  return useFollowed(world, read, (wake) => [eachStep(world, wake), on(world, 'inventory', wake)], [who])
}

/** The prompt for what `findInteractable` finds, or `undefined` if that is nothing. */
export function usePrompt(world: World, who: number): PromptView | undefined {
  const read = (): PromptView | undefined => {
    const hold = getHold(world, who)
    const target = hold?.target ?? findInteractable(world, who)
    if (target === 0) return undefined
    return {
      ...getPrompt(world, who, target),
      target,
      hold: hold && { target, action: hold.action, endsAt: hold.endsAt },
    }
  }
  return useFollowed(world, read, (wake) => [eachStep(world, wake), on(world, 'interaction', wake)], [who])
}

/** The respawn state of `who`, or `undefined` while it has none. A wait renders once a second. */
export function useRespawn(world: World, who: number): RespawnView | undefined {
  const read = (): RespawnView | undefined => {
    const status = getRespawnState(world, who)
    if (!status) return undefined
    const { phase, lives, deaths } = status
    const points = phase === 'dead' ? getSelectableRespawnPoints(world, who).map(({ id, name }) => ({ id, name })) : []
    return { phase, secondsLeft: Math.ceil(getRespawnWait(world, who)), lives, deaths, points }
  }
  return useFollowed(world, read, (wake) => [eachStep(world, wake), on(world, RespawnStateChanged, wake)], [who])
}

/** What `getMatch` gives. */
export function useMatch(world: World): MatchStatus {
  return useFollowed(
    world,
    () => getMatch(world),
    (wake) => [eachStep(world, wake), on(world, 'match', wake)],
    [],
  )
}

/** What `getScoreboard` gives. */
export function useScoreboard(world: World): Scoreboard {
  return useWorldState(world, getScoreboard, [])
}
