import { toBytes } from '@bitplay/codec'
import { batch, coreOf, getTime, refuse, type Refusal, type Result } from '@bitplay/core'
import { engineOf, type Engine, type Replacement } from '@bitplay/core/engine'
import { beforeListeners, inTransaction, isAuthority, mustBe, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { addEntity, type World } from 'bitecs'
import { SaveFault, type LoadReason } from '../faults.ts'
import { decodeSave } from '../format/decode.ts'
import { auditSave, type AuditedSave } from './audit.ts'
import { clearWorld } from './clear.ts'
import { replaceRows } from './fill.ts'
import { describeLoad, runLoadHooks } from './hooks.ts'
import { planLoad, type Plan } from './plan.ts'
import { followSetUp, placeInHost } from './positions.ts'
import type { Adaptation, UnknownPart } from './report.ts'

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
  /** What was changed to fit the save to this version of the game. Absent if that is nothing. */
  readonly adapted?: readonly Adaptation[]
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
  const audited = prepare(engine, bytes)
  if ('ok' in audited) return audited
  engine.endSetUp()
  const plan = planLoad(engine, audited)
  return batch(world, () => engine.replace((replacement) => applyPlan(engine, replacement, plan)))
}

/** Whether `loadWorld` would take these bytes, and how they would fit. It changes nothing. */
export function checkLoadWorld(world: World, bytes: Uint8Array | ArrayBuffer): Result<LoadPreview, LoadReason> {
  const audited = prepare(engineOf(world), bytes)
  return 'ok' in audited ? audited : { ok: true, ...preview(world, audited) }
}

function preview(world: World, { image, saved, targets, report }: AuditedSave): LoadPreview {
  const named = saved.rows(coreOf(world).StableId)
  const remade: string[] = []
  for (let row = 0; row < named.count; row++) if (targets[named.owners[row]] === 0) remade.push(named.get(row, 'id'))
  return { unknown: report.unknown, remade, loaded: image.serials.length }
}

function prepare(engine: Engine, given: unknown): AuditedSave | Refusal<LoadReason> {
  engine.checkNotReset()
  const bytes = toBytes(given)
  if (!bytes) return refuse('core.bad-argument', mustBe('the save', 'a Uint8Array or an ArrayBuffer', given))
  try {
    return auditSave(engine, decodeSave(bytes), true)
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
  runLoadHooks(engine, replacement, plan, describeLoad(engine, plan, kept, clockShift))
  const { adapted } = plan.report
  return { ok: true, ...outcome, ...(adapted.length > 0 && { adapted }) }
}

function setState(engine: Engine, replacement: Replacement, plan: Plan): void {
  const { world } = engine
  const { image, tables, targets } = plan
  makeEntities(world, plan)
  const entities = targets.subarray(1)
  for (const store of tables.keys())
    replacement.noteAll(store, store.kind === 'resource' ? Uint32Array.of(0) : entities)
  replacement.restoreTimeline(image, entities, image.serials)
  replaceRows(engine, replacement, plan)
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
