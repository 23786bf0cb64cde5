import { batch, coreOf, findPlayer, refuse, type Refusal, type Result } from '@bitplay/core'
import { engineOf, type Engine } from '@bitplay/core/engine'
import { is, refuseOptions, show, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { LoadReason } from '../faults.ts'
import type { AuditedSave } from '../load/audit.ts'
import { openFile, refuseTiming } from '../load/open.ts'
import type { Adaptation, UnknownPart } from '../load/report.ts'
import { addArrivals } from './arrivals.ts'

/** Why an export was refused: as a save is, or because this world has had a newer one, or has the player. */
export type ImportReason = LoadReason | 'save.stale' | 'save.present'

/** The options of `importPlayer`. */
export interface ImportOptions {
  /**
   * Also takes the very export that this world last made or took, for a player who comes straight back. Only your store
   * can know that no other world has had it since. Default false.
   */
  reclaim?: boolean
}

/** Whose an export is, and how it fits a world. */
export interface ImportPreview {
  /** The id of its player. */
  readonly playerId: string
  /** How many exports there have been of that player, with this one. */
  readonly number: number
  /** What the export holds and this game does not know. */
  readonly unknown: readonly UnknownPart[]
  /** How many entities it holds. */
  readonly loaded: number
}

/** What an import did. */
export interface ImportOutcome extends ImportPreview {
  /** The player's entity in this world. */
  readonly player: number
  /** What was changed to fit the export to this game and this world. Absent if that is nothing. */
  readonly adapted?: readonly Adaptation[]
}

const CHECKS: Checks<ImportOptions> = { reclaim: is.boolean }

/**
 * Adds an exported player to a world, with all that it controls and owns. Its timers keep the time that they had left.
 * Everything is checked before anything is set, so a refusal leaves the world as it was. Only `watch` and
 * state-changed events fire.
 */
export function importPlayer(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: ImportOptions = {},
): Result<ImportOutcome, ImportReason> {
  const engine = engineOf(world)
  const opened = refuseTiming(engine, 'Import') ?? openExport(engine, bytes, options)
  if ('ok' in opened) return opened
  const { audited, preview } = opened
  engine.exportNumbers.set(preview.playerId, preview.number)
  return batch(world, () => {
    engine.replace((replacement) => addArrivals(engine, replacement, audited))
    const { adapted } = audited.report
    return { ok: true, player: findPlayer(world, preview.playerId), ...preview, ...(adapted.length > 0 && { adapted }) }
  })
}

/** Whether `importPlayer` would take these bytes, whose they are, and how they would fit. It changes nothing. */
export function checkImportPlayer(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: ImportOptions = {},
): Result<ImportPreview, ImportReason> {
  const opened = openExport(engineOf(world), bytes, options)
  return 'ok' in opened ? opened : { ok: true, ...opened.preview }
}

function openExport(
  engine: Engine,
  bytes: unknown,
  options: ImportOptions,
): { audited: AuditedSave; preview: ImportPreview } | Refusal<ImportReason> {
  const audited = refuseOptions(options, CHECKS) ?? openFile(engine, bytes, 'export')
  if ('ok' in audited) return audited
  const { image, saved, report } = audited
  const playerId = saved.rows(coreOf(engine.world).Player).get(0, 'id')
  const preview = { playerId, number: image.exportNumber!, unknown: report.unknown, loaded: image.serials.length }
  return refuseDouble(engine, preview, options) ?? { audited, preview }
}

function refuseDouble(
  { world, exportNumbers }: Engine,
  { playerId, number }: ImportPreview,
  { reclaim = false }: ImportOptions,
): Refusal<ImportReason> | undefined {
  const latest = exportNumbers.get(playerId) ?? 0
  if (number < latest || (number === latest && !reclaim))
    return refuse(
      'save.stale',
      `This is export ${number} of ${show(playerId)}, and this world has had export ${latest}.`,
    )
  if (findPlayer(world, playerId) === 0) return undefined
  return refuse('save.present', `Player ${show(playerId)} is in this world already: remove that one first.`)
}
