import { refuse, type Refusal, type Result } from '@bitplay/core'
import { badArgument, coreState, NOT_AUTHORITY, Replacement, storeOf, type CoreState } from '@bitplay/core/internal'
import { addEntity, type World } from 'bitecs'
import { SaveFault, type LoadReason } from '../faults.ts'
import { toBytes } from '../format/bytes.ts'
import { decodeSave } from '../format/decode.ts'
import { clearWorld } from './clear.ts'
import { replaceRows } from './fill.ts'
import { planLoad, type Plan, type UnknownPart } from './plan.ts'
import { followSetUp, placeInHost } from './positions.ts'
import { adoptTimeline } from './timeline.ts'

/** How a save fits a world. */
export interface LoadPreview {
  /** What the save holds and this game does not know. Tell the player before you save over the file. */
  readonly unknown: readonly UnknownPart[]
  /**
   * The stable ids that the save has and the world lacked, oldest first. Their entities are made anew, without your plain
   * components. In a fresh world, a level's ids here mean that the level was not built.
   */
  readonly remade: readonly string[]
  /** How many entities the save holds. */
  readonly loaded: number
}

/** What a load did. */
export interface LoadOutcome extends LoadPreview {
  /** How many of the world's entities had to go. */
  readonly removed: number
}

/**
 * Replaces the world's saved state with a save's. Install the packages and build the level first. Everything is
 * checked before anything is set, so a refusal leaves the world as it was. Only `watch` and state-changed events fire.
 */
export function loadWorld(world: World, bytes: Uint8Array | ArrayBuffer): Result<LoadOutcome, LoadReason> {
  const core = coreState(world)
  if (!core.authority) return NOT_AUTHORITY
  if (core.journal || core.queue.stepping)
    return refuse('save.busy', 'Load between steps, and outside any transaction.')
  const plan = prepare(core, bytes)
  return 'ok' in plan ? plan : core.queue.batch(() => carryOut(core, plan))
}

/** Whether `loadWorld` would take these bytes, and how they would fit. It changes nothing. */
export function checkLoadWorld(world: World, bytes: Uint8Array | ArrayBuffer): Result<LoadPreview, LoadReason> {
  const core = coreState(world)
  const plan = prepare(core, bytes)
  return 'ok' in plan ? plan : { ok: true, ...preview(core, plan) }
}

function preview({ players }: CoreState, { image, tables, targets, unknown }: Plan): LoadPreview {
  const named = tables.get(storeOf(players.StableId))!
  const remade: string[] = []
  named.owners.forEach((entity, row) => targets[entity] === 0 && remade.push(named.get(row, 'id') as string))
  return { unknown, remade, loaded: image.serials.length }
}

function prepare(core: CoreState, given: unknown): Plan | Refusal<LoadReason> {
  core.checkNotReset()
  const bytes = toBytes(given)
  if (!bytes) return badArgument('the save', 'a Uint8Array or an ArrayBuffer', given)
  try {
    return planLoad(core, decodeSave(bytes))
  } catch (error) {
    if (error instanceof SaveFault) return refuse(error.reason, error.message)
    throw error
  }
}

function carryOut(core: CoreState, plan: Plan): Result<LoadOutcome, never> {
  const { queue, saves } = core
  const { tables, targets } = plan
  const clockShift = plan.image.time - core.clock.time
  const queued = queue.events.length
  const replacement = new Replacement(core)
  saves.started = true

  const { kept, removed } = clearWorld(core, plan)
  const fit = preview(core, plan)
  makeEntities(core, plan)
  for (const store of tables.keys())
    replacement.noteAll(store, store.kind === 'resource' ? Uint32Array.of(0) : targets.subarray(1))
  adoptTimeline(core, plan)
  replaceRows(core, plan)
  followSetUp(core, plan)
  queue.beforeEvents(placeInHost(core, plan))

  // What features said of the entities that went is no news of the loaded world.
  queue.events.length = queued
  for (const { backfill, afterLoad } of saves.hooks.list) {
    const store = backfill && storeOf(backfill.component)
    for (const eid of store && !tables.get(store)?.saved ? targets : []) {
      if (eid !== 0 && store!.has[eid] !== 1) queue.guard(() => backfill!.add(eid))
    }
    queue.guard(() => afterLoad?.({ saved: plan.saved, kept, clockShift, isSetUp: (eid) => saves.fixtures.has(eid) }))
  }
  replacement.announce()
  return { ok: true, ...fit, removed }
}

/** An entity of which the game knows nothing any more is not made: nothing would ever remove it. */
function makeEntities({ world }: CoreState, { tables, targets }: Plan): void {
  const isKnown = new Uint8Array(targets.length)
  for (const { owners } of tables.values()) for (let row = 0; row < owners.length; row++) isKnown[owners[row]] = 1
  for (let entity = 1; entity < targets.length; entity++)
    if (isKnown[entity] === 1) targets[entity] ||= addEntity(world)
}
