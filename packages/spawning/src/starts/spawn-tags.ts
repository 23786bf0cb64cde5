import { attach, getController, OK, type CoreReason, type Result } from '@bitplay/core'
import { exists, is, isAuthority, noEntity, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { spawningState } from '../state.ts'

const NO_TAGS: readonly string[] = Object.freeze([])
const TAGS = is.listOf(is.tag)

/** Replaces the tags that a start's `requiredTags` ask for. They go on `who`'s controller, and outlive its characters. */
export function setSpawnTags(world: World, who: number, tags: readonly string[]): Result<object, CoreReason> {
  const { SpawnTags } = spawningState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  const refusal = refuseValue('tags', tags, TAGS)
  if (refusal) return refusal
  attach(world, getController(world, who) || who, SpawnTags, { tags })
  return OK
}

/** What `setSpawnTags` gave `who`, as a frozen array; none by default. */
export function getSpawnTags(world: World, who: number): readonly string[] {
  const { SpawnTags, handles } = spawningState(world)
  const holder = exists(world, who) ? handles.spawnTags.holderOf(getController(world, who) || who) : 0
  return holder === 0 ? NO_TAGS : SpawnTags.tags[holder]
}
