import { batch, coreOf, getTime, type Result } from '@bitplay/core'
import { engineOf, type Engine, type Replacement } from '@bitplay/core/engine'
import { beforeListeners } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { restoreExportNumbers } from '../exports/numbers.ts'
import type { LoadReason } from '../faults.ts'
import type { AuditedSave } from './audit.ts'
import { clearWorld } from './clear.ts'
import { makeEntities, replaceRows } from './fill.ts'
import { describeLoad, listStrangers, runLoadHooks } from './hooks.ts'
import { openFile, refuseTiming } from './open.ts'
import { planLoad, type Plan } from './plan.ts'
import { followSetUp, placeInHost } from './positions.ts'
import type { Adaptation, UnknownPart } from './report.ts'
import { settleClashes } from './set-up.ts'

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
  const audited = refuseTiming(engine, 'Load') ?? openFile(engine, bytes, 'save')
  if ('ok' in audited) return audited
  engine.endSetUp()
  const plan = planLoad(engine, audited)
  return batch(world, () => engine.replace((replacement) => applyPlan(engine, replacement, plan)))
}

/** Whether `loadWorld` would take these bytes, and how they would fit. It changes nothing. */
export function checkLoadWorld(world: World, bytes: Uint8Array | ArrayBuffer): Result<LoadPreview, LoadReason> {
  const audited = openFile(engineOf(world), bytes, 'save')
  return 'ok' in audited ? audited : { ok: true, ...preview(world, audited) }
}

function preview(world: World, { image, saved, targets, report }: AuditedSave): LoadPreview {
  const named = saved.rows(coreOf(world).StableId)
  const remade: string[] = []
  for (let row = 0; row < named.count; row++) if (targets[named.owners[row]] === 0) remade.push(named.get(row, 'id'))
  return { unknown: report.unknown, remade, loaded: image.serials.length }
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
  const loaded = describeLoad(engine, plan, (store) => listStrangers(engine, plan, kept, store), clockShift)
  replacement.silently(() => settleClashes(engine.world, loaded))
  runLoadHooks(engine, replacement, plan, loaded)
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
  restoreExportNumbers(engine, plan.exportNumbers)
  replaceRows(engine, replacement, plan)
  followSetUp(engine, plan)
  beforeListeners(world, placeInHost(world, plan))
}
