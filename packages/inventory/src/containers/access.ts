import { checkCanAct, coreOf, getCharacter, getPlayer, OK, refreshAudiences, refuse, type Result } from '@bitplay/core'
import { checkOptions, checkValue, exists, is, noEntity, reportFinding, show } from '@bitplay/core/plugin'
import { checkReach } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { noHolder } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/**
 * Who has rights to which inventory. `undefined` is no opinion, and any no wins. Without a yes, only the player behind
 * the holder has them. For a container they are asked about its outermost holder. Both hooks must change nothing.
 */
export interface InventoryAccess {
  /**
   * Whether a player is sent another's contents. Answer from lasting rights, never from range or life, and call
   * `refreshAudiences` when they change. Default: no opinion.
   */
  maySee?: (player: number, holder: number) => boolean | undefined
  /** Whether a player's request may change an inventory now, even its own. Life and range are checked besides. Default: no opinion. */
  mayChange?: (player: number, holder: number) => boolean | Result | undefined
}

export const NO_ACCESS = Object.freeze(refuse('inventory.no-access', 'That is not yours.'))

/** Opens or closes inventories to players, alike on every machine. Returns the function that removes the hooks. */
export function addInventoryAccess(world: World, access: InventoryAccess): () => void {
  checkValue('addInventoryAccess', 'the hooks', access, is.object)
  checkOptions('addInventoryAccess', access, { maySee: is.function, mayChange: is.function })
  const remove = inventoryState(world).access.add({ ...access })
  refreshAudiences(world)
  return () => {
    remove()
    refreshAudiences(world)
  }
}

/**
 * Whether a player may know what `who` carries. It always sees its own and its character's. For any other, it must be
 * the owner or be admitted by a hook, and no hook may refuse.
 */
export function maySeeInventory(world: World, player: number, who: number): boolean {
  const state = inventoryState(world)
  const { inventories, access } = state
  const holder = outermostOf(state, inventories.holderOf(who))
  if (holder === 0 || !exists(world, player)) return false
  const isOwner = getPlayer(world, holder) === player
  if (isOwner && (holder === player || holder === getCharacter(world, player))) return true
  let isAdmitted = isOwner
  let isRefused = false
  for (const { maySee } of access.list) {
    const answer: unknown = maySee?.(player, holder)
    if (answer === true) isAdmitted = true
    else if (answer !== undefined) isRefused = true
    if (answer !== undefined && typeof answer !== 'boolean')
      reportFinding(world, `maySee answered ${show(answer)}, not a boolean or undefined`)
  }
  return isAdmitted && !isRefused
}

/** A container has the rights of whoever holds it in the end. */
function outermostOf({ nesting, inventories }: InventoryState, holder: number): number {
  const root = nesting.rootOf(holder)
  return root === holder ? holder : inventories.holderOf(root) || root
}

/** `maySeeInventory` as an audience. */
export function isSentTo(world: World, holder: number, viewer: number): boolean {
  return maySeeInventory(world, viewer, holder)
}

/**
 * Whether a player's requests may change the inventory of `who` now. The player must have the right and be able to act.
 * An inventory that is not on the player or its character must also be an interactable within range and sight.
 */
export function checkInventoryAccess(world: World, player: number, who: number): Result {
  const state = inventoryState(world)
  if (!exists(world, player)) return noEntity(player)
  const known = outermostOf(state, state.inventories.holderOf(who))
  // A client is not sent the inventories that are closed to it, yet it can tell why they are.
  const mayBeHidden = !coreOf(world).settings.authority && exists(world, who) && getPlayer(world, who) !== player
  if (known === 0 && !mayBeHidden) return noHolder(state, who)
  const holder = known || getCharacter(world, who) || who
  const able = checkCanAct(world, player)
  if (!able.ok) return able
  let admitted = getPlayer(world, holder) === player
  for (const { mayChange } of state.access.list) {
    const answer = mayChange?.(player, holder)
    if (answer === undefined) continue
    const verdict = toVerdict(answer)
    if (!verdict.ok) return verdict
    admitted = true
  }
  if (!admitted) return NO_ACCESS
  return holder === player || holder === getCharacter(world, player) ? OK : checkReach(world, player, holder)
}

function toVerdict(answer: unknown): Result {
  if (typeof answer === 'boolean') return answer ? OK : NO_ACCESS
  if (is.result.test(answer)) return answer.ok ? OK : refuse(answer.reason, answer.message)
  return refuse('core.bad-answer', `mayChange answered ${show(answer)}, not a boolean, a result or undefined.`)
}
