import {
  attach,
  coreOf,
  emit,
  findGround,
  getCharacter,
  getTime,
  OK,
  refuse,
  tagId,
  transact,
  type Result,
  type Vec3,
} from '@bitplay/core'
import { createEntity, exists, noEntity, setTransform } from '@bitplay/core/plugin'
import { interactionOf } from '@bitplay/interaction'
import {
  copyInventoryLayout,
  getStacks,
  hasStacks,
  itemMatchesTag,
  moveAllStacks,
  type Stack,
} from '@bitplay/inventory'
import { roundTime, scheduleBag } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import { lastSpawnOf, readStatus } from '../lifecycle/status.ts'
import { ownPlayerId } from '../player-id.ts'
import { TAKE_ALL } from './actions.ts'
import { BagDropFailed } from './events.ts'
import type { BagsState } from './state.ts'

/** How far short of a bag sight lines stop, as for any interactable by default. */
const RADIUS_METRES = 0.1

/** Moves all that the dead carries and may not keep into a new bag, or else nothing. */
export function dropBag(bags: BagsState, player: number): void {
  const { world, respawn } = bags
  const character = getCharacter(world, player)
  const holder = respawn.optional.inventory?.has(character) ? character : player
  if (!hasStacks(world, holder)) return
  if (getStacks(world, holder).every((stack) => isKept(bags, stack))) return
  const result = transact(world, () => fillBag(bags, player, holder))
  if (!result.ok) emit(world, BagDropFailed, { player, reason: result.reason, message: result.message })
}

function isKept({ world, installed }: BagsState, { item }: Stack): boolean {
  return installed.settings.keepTags.some((tag) => itemMatchesTag(world, item, tag))
}

function fillBag(bags: BagsState, player: number, holder: number): Result {
  const { world, installed, dropped } = bags
  const { createBag, range, teamCanAccess } = installed.settings
  const position = findDropPosition(bags, player)
  if (!position) return refuse('respawn.no-place', 'The dead has never been anywhere, so a bag has no place.')
  const bag = createEntity(world, createBag && (() => createBag(world, player)))
  if (bag === 0) return refuse('core.bad-answer', 'createBag must return a new entity.')
  if (!exists(world, player)) return noEntity(player)
  if (hasStacks(world, bag)) return refuse('core.bad-answer', 'createBag must not fill the bag.')
  copyInventoryLayout(world, holder, bag)
  const moved = moveAllStacks(world, holder, bag, (stack) => isKept(bags, stack))
  if (!moved.ok) return moved
  const ownerId = ownPlayerId(world, player)
  const lastTeam = getTeam(world, player)
  const droppedAt = getTime(world)
  const { isPublic, publicAt, expiresAt } = scheduleBag(droppedAt, installed.settings)
  // The id is the player's own number for it, since `tagId` would keep the text for the world's life.
  bags.handle.add(bag, [
    player,
    ownerId === '' ? 0 : coreOf(world).Player.id[player],
    tagId(world, lastTeam),
    droppedAt,
    +isPublic,
    roundTime(publicAt),
    roundTime(expiresAt),
  ])
  // Not `addInteractable`, whose checks and copies of options that are known to be good cost the battle benchmark 3%.
  setTransform(world, bag, position)
  const radius = RADIUS_METRES * coreOf(world).settings.unitsPerMetre
  attach(world, bag, interactionOf(world).Interactable, { text: TAKE_ALL, range, radius })
  if (!dropped.heard) return OK
  // The stacks are fresh copies with frozen traits, so `emit` would check and copy them for nothing.
  const stacks = Object.freeze(moved.stacks.map((stack) => Object.freeze(stack)))
  const team = teamCanAccess ? lastTeam : ''
  dropped.publish({ bag, player, ownerId, team, isPublic, position: Object.freeze(position), stacks })
  return OK
}

/** A bag that fell with its owner into the void would be lost, so it goes back to where that life began. */
function findDropPosition({ world, respawn }: BagsState, player: number): Readonly<Vec3> | undefined {
  const { deathPlace } = readStatus(respawn, player)
  return (deathPlace && findGround(world, deathPlace)) ?? lastSpawnOf(respawn, player) ?? deathPlace
}
