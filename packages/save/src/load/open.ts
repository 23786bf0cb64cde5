import { toBytes } from '@bitplay/codec'
import { refuse, type Refusal } from '@bitplay/core'
import type { Engine } from '@bitplay/core/engine'
import { inTransaction, isAuthority, mustBe, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { SaveFault, type LoadReason } from '../faults.ts'
import { decodeSave, type FileKind } from '../format/decode.ts'
import { auditSave, type AuditedSave } from './audit.ts'

/** Why a world cannot take a file now, whatever is in it. No rollback could take one back. */
export function refuseTiming({ world, isStepping }: Engine, verb: 'Load' | 'Import'): Refusal<LoadReason> | undefined {
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!inTransaction(world) && !isStepping) return undefined
  return refuse('save.busy', `${verb} between steps, and outside any transaction.`)
}

/** Reads and checks what a user gave as a file. It changes nothing. */
export function openFile(engine: Engine, given: unknown, kind: FileKind): AuditedSave | Refusal<LoadReason> {
  engine.checkNotReset()
  const bytes = toBytes(given)
  if (!bytes) return refuse('core.bad-argument', mustBe(`the ${kind}`, 'a Uint8Array or an ArrayBuffer', given))
  try {
    // Nothing of an export loads in place.
    return auditSave(engine, decodeSave(bytes, kind), kind === 'save')
  } catch (error) {
    if (error instanceof SaveFault) return refuse(error.reason, error.message)
    throw error
  }
}
