import {
  attach,
  coreOf,
  emit,
  findGround,
  getCharacter,
  getPosition,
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
  getEquipment,
  getStacks,
  hasStacks,
  isEquipmentCarried,
  type EquippedItem,
  type Stack,
} from '@bitplay/inventory'
import { roundTime, scheduleBag } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import { isWaiting, lastSpawnOf, readStatus } from '../lifecycle/status.ts'
import { ownPlayerId } from '../player-id.ts'
import { TAKE_ALL } from './actions.ts'
import { BagDropFailed } from './events.ts'
import { fillBag, isKept } from './fill.ts'
import type { BagsState } from './state.ts'

/** How far short of a bag sight lines stop, as for any interactable by default. */
const RADIUS_METRES = 0.1

/** Moves all that the dead carries and may not keep into a new bag, or else nothing. */
export function dropBag(bags: BagsState, player: number): void {
  const { world, respawn } = bags
  const character = getCharacter(world, player)
  const holder = respawn.optional.inventory?.has(character) ? character : player
  const isLost = (stack: Pick<Stack, 'item'>): boolean => !isKept(bags, stack)
  const worn = isEquipmentCarried(world, holder) ? getEquipment(world, holder).filter(isLost) : []
  if (worn.length === 0 && !(hasStacks(world, holder) && getStacks(world, holder).some(isLost))) return
  const result = transact(world, () => makeBag(bags, player, holder, worn))
  if (!result.ok) emit(world, BagDropFailed, { player, reason: result.reason, message: result.message })
}

function makeBag(bags: BagsState, player: number, holder: number, worn: readonly EquippedItem[]): Result {
  const { world, installed, dropped } = bags
  const { createBag, range, teamCanAccess } = installed.settings
  const position = findDropPosition(bags, player)
  if (!position) return refuse('respawn.no-place', 'The dead has never been anywhere, so a bag has no place.')
  const bag = createEntity(world, createBag && (() => createBag(world, player)))
  if (bag === 0) return refuse('core.bad-answer', 'createBag must return a new entity.')
  if (!exists(world, player)) return noEntity(player)
  if (hasStacks(world, bag)) return refuse('core.bad-answer', 'createBag must not fill the bag.')
  const filled = fillBag(bags, holder, bag, worn)
  if (!filled.ok) return filled
  const ownerId = ownPlayerId(world, player)
  const lastTeam = getTeam(world, player)
  const droppedAt = getTime(world)
  const dropper = bags.droppers.holderOf(player)
  const isOpen = dropper !== 0 && bags.DeathDrop.isPublic[dropper] === 1
  const timing = isOpen ? { ...installed.settings, publicAfter: 0 } : installed.settings
  const { isPublic, publicAt, expiresAt } = scheduleBag(droppedAt, timing)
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
  const stacks = Object.freeze(getStacks(world, bag).map((stack) => Object.freeze(stack)))
  const team = teamCanAccess ? lastTeam : ''
  dropped.publish({ bag, player, ownerId, team, isPublic, position: Object.freeze(position), stacks })
  return OK
}

/** A bag that fell with its owner into the void would be lost, so it goes back to where that life began. */
function findDropPosition({ world, respawn }: BagsState, player: number): Readonly<Vec3> | undefined {
  const deathPlace = isWaiting(respawn, player) ? readStatus(respawn, player).deathPlace : getPosition(world, player)
  return (deathPlace && findGround(world, deathPlace)) ?? lastSpawnOf(respawn, player) ?? deathPlace
}
