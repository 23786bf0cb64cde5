import { toBytes } from '@bitplay/codec'
import { batch, coreOf, getTime, refuse, type Refusal, type Result } from '@bitplay/core'
import { engineOf, type Engine, type Replacement } from '@bitplay/core/engine'
import { beforeListeners, inTransaction, isAuthority, mustBe, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { addEntity, type World } from 'bitecs'
import { SaveFault, type LoadReason } from '../faults.ts'
import { decodeSave } from '../format/decode.ts'
import { clearWorld } from './clear.ts'
import { replaceRows } from './fill.ts'
import { runLoadHooks } from './hooks.ts'
import { planLoad, type Plan, type UnknownPart } from './plan.ts'
import { followSetUp, placeInHost } from './positions.ts'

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
  const engine = engineOf(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (inTransaction(world) || engine.isStepping)
    return refuse('save.busy', 'Load between steps, and outside any transaction.')
  const plan = prepare(engine, bytes)
  if ('ok' in plan) return plan
  engine.endSetUp()
  return batch(world, () => engine.replace((replacement) => applyPlan(engine, replacement, plan)))
}

/** Whether `loadWorld` would take these bytes, and how they would fit. It changes nothing. */
export function checkLoadWorld(world: World, bytes: Uint8Array | ArrayBuffer): Result<LoadPreview, LoadReason> {
  const plan = prepare(engineOf(world), bytes)
  return 'ok' in plan ? plan : { ok: true, ...preview(world, plan) }
}

function preview(world: World, { image, saved, targets, unknown }: Plan): LoadPreview {
  const named = saved.rows(coreOf(world).StableId)
  const remade: string[] = []
  for (let row = 0; row < named.count; row++) if (targets[named.owners[row]] === 0) remade.push(named.get(row, 'id'))
  return { unknown, remade, loaded: image.serials.length }
}

function prepare(engine: Engine, given: unknown): Plan | Refusal<LoadReason> {
  engine.checkNotReset()
  const bytes = toBytes(given)
  if (!bytes) return refuse('core.bad-argument', mustBe('the save', 'a Uint8Array or an ArrayBuffer', given))
  try {
    return planLoad(engine, decodeSave(bytes))
  } catch (error) {
    if (error instanceof SaveFault) return refuse(error.reason, error.message)
    throw error
  }
}

function applyPlan(engine: Engine, replacement: Replacement, plan: Plan): Result<LoadOutcome, never> {
  const clockShift = plan.image.time - getTime(engine.world)
  // Events from clearing the old state, such as a member leaving its team, are not about the loaded world.
  const { kept, ...outcome } = replacement.silently(() => {
    const cleared = clearWorld(engine, plan)
    const fit = preview(engine.world, plan)
    setState(engine, replacement, plan)
    return { ...fit, ...cleared }
  })
  runLoadHooks(engine, plan, { saved: plan.saved, kept, clockShift, isSetUp: (eid) => engine.setUpEntities.has(eid) })
  return { ok: true, ...outcome }
}

function setState(engine: Engine, replacement: Replacement, plan: Plan): void {
  const { world } = engine
  const { image, tables, targets } = plan
  makeEntities(world, plan)
  const entities = targets.subarray(1)
  for (const store of tables.keys())
    replacement.noteAll(store, store.kind === 'resource' ? Uint32Array.of(0) : entities)
  replacement.restoreTimeline(image, entities, image.serials)
  replaceRows(world, replacement, plan)
  followSetUp(engine, plan)
  beforeListeners(world, placeInHost(world, plan))
}

/** An entity of which the game knows nothing any more is not made: nothing would ever remove it. */
function makeEntities(world: World, { tables, targets }: Plan): void {
  const isKnown = new Uint8Array(targets.length)
  for (const { owners } of tables.values()) for (let row = 0; row < owners.length; row++) isKnown[owners[row]] = 1
  for (let entity = 1; entity < targets.length; entity++)
    if (isKnown[entity] === 1) targets[entity] ||= addEntity(world)
}
