import { attach, emit, findGround, has, OK, refuse, transact, type Result, type Vec3 } from '@bitplay/core'
import { channelOf, characterOf, createEntity, playerIdOf, toVec3 } from '@bitplay/core/internal'
import { addInteractable } from '@bitplay/interaction'
import {
  copyInventoryLayout,
  getStacks,
  hasStacks,
  inventoryOf,
  itemMatchesTag,
  moveAllStacks,
  type Stack,
} from '@bitplay/inventory'
import { getTeam } from '@bitplay/teams'
import { adoptEntity } from '../adopt.ts'
import { lastSpawnOf, readStatus } from '../lifecycle/status.ts'
import { TAKE_ALL } from './actions.ts'
import { BagDropFailed, BagDropped } from './events.ts'
import type { BagsState } from './state.ts'

/** Moves all that the dead carries and may not keep into a new bag, or else nothing. */
export function dropBag(bags: BagsState, player: number): void {
  const { core } = bags
  const character = characterOf(core, player)
  const holder = has(core.world, character, inventoryOf(core.world).Inventory) ? character : player
  if (!hasStacks(core.world, holder)) return
  if (getStacks(core.world, holder).every((stack) => isKept(bags, stack))) return
  const result = transact(core.world, () => fillBag(bags, player, holder))
  if (!result.ok) emit(core.world, BagDropFailed, { player, reason: result.reason, message: result.message })
}

function isKept({ core, installed }: BagsState, { item }: Stack): boolean {
  return installed.settings.keepTags.some((tag) => itemMatchesTag(core.world, item, tag))
}

function fillBag(bags: BagsState, player: number, holder: number): Result {
  const { core, installed } = bags
  const { world } = core
  const { createBag, lifetime, publicAfter, range, teamCanAccess } = installed.settings
  const position = findDropPosition(bags, player)
  if (!position) return refuse('respawn.no-place', 'The dead has never been anywhere, so a bag has no place.')
  const bag = createBag ? adoptEntity(core, () => createBag(world, player)) : createEntity(core)
  if (bag === 0) return refuse('core.bad-answer', 'createBag must return a new entity.')
  if (hasStacks(world, bag)) return refuse('core.bad-answer', 'createBag must not fill the bag.')
  copyInventoryLayout(world, holder, bag)
  const moved = moveAllStacks(world, holder, bag, (stack) => isKept(bags, stack))
  if (!moved.ok) return moved
  const ownerId = playerIdOf(core, player)
  const lastTeam = getTeam(world, player)
  const droppedAt = core.clock.time
  const expiresAt = lifetime === 0 ? Infinity : droppedAt + lifetime
  const isPublic = publicAfter === 0
  const publicAt = isPublic ? Infinity : droppedAt + publicAfter
  attach(world, bag, installed.DeathBag, { owner: player, ownerId, lastTeam, droppedAt, isPublic, publicAt, expiresAt })
  addInteractable(world, bag, { text: TAKE_ALL, position, range })
  const dropped = channelOf(core, BagDropped)
  if (!dropped.heard) return OK
  // The stacks are fresh copies with frozen traits, so `emit` would check and copy them for nothing.
  const stacks = Object.freeze(moved.stacks.map((stack) => Object.freeze(stack)))
  const team = teamCanAccess ? lastTeam : ''
  dropped.publish({ bag, player, ownerId, team, isPublic, position: Object.freeze(toVec3(position)), stacks })
  return OK
}

/** A bag that fell with its owner into the void would be lost, so it goes back to where that life began. */
function findDropPosition({ core, respawn }: BagsState, player: number): Readonly<Vec3> | undefined {
  const { deathPlace } = readStatus(respawn, player)
  return (deathPlace && findGround(core.world, deathPlace)) ?? lastSpawnOf(respawn, player) ?? deathPlace
}
