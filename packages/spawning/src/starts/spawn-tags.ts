import { attach, batch, OK, refuse, type CoreReason, type Result } from '@bitplay/core'
import {
  controllerOf,
  exists,
  findFault,
  is,
  noEntity,
  NOT_AUTHORITY,
  resolveWho,
  storeOf,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { spawningState, type SpawningState } from '../state.ts'

const NO_TAGS: readonly string[] = Object.freeze([])
const CHECKS = { tags: is.required(is.listOf(is.tag)) }

/** Replaces the tags that a start's `requiredTags` ask for. They go on `who`'s controller, and outlive its characters. */
export function setSpawnTags(world: World, who: number, tags: readonly string[]): Result<object, CoreReason> {
  const { core, SpawnTags } = spawningState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const fault = findFault({ tags }, CHECKS)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  batch(world, () => attach(world, controllerOf(core, who) || who, SpawnTags, { tags }))
  return OK
}

/** What `setSpawnTags` gave `who`, as a frozen array; none by default. */
export function getSpawnTags(world: World, who: number): readonly string[] {
  const spawning = spawningState(world)
  return exists(spawning.core, who) ? spawnTagsOf(spawning, who) : NO_TAGS
}

export function spawnTagsOf({ core, SpawnTags }: SpawningState, who: number): readonly string[] {
  const holder = resolveWho(storeOf(SpawnTags), controllerOf(core, who) || who)
  return holder === 0 ? NO_TAGS : SpawnTags.tags[holder]
}
