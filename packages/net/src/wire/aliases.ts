import type { Fields } from '@bitplay/core'
import { fromProvisional } from '@bitplay/core/engine'
import type { NetId } from './values.ts'

/** What a request or sample made on the server, in order. */
export interface MadeIds {
  readonly ids: readonly number[]
  readonly entities: readonly NetId[]
}

/** So many of those that made something are remembered, which is minutes of play. */
const KEPT = 256

/** The real ids behind a client's provisional ones. Both ends keep them: a request may name one before its answer, or after. */
export class Aliases {
  private readonly made = new Map<number, MadeIds>()

  add(layer: number, made: MadeIds): void {
    this.made.set(layer, made)
    if (this.made.size > KEPT) this.made.delete(this.made.keys().next().value!)
  }

  /** The entity that a provisional name stands for, 0 if there is none, or `undefined` for an ordinary name. */
  entityFor(id: NetId): NetId | undefined {
    const provisional = fromProvisional(id)
    return provisional && (this.made.get(provisional.layer)?.entities[provisional.index] ?? 0)
  }

  /** Arguments with the real id in place of each provisional one. */
  resolve(fields: Fields, args: Readonly<Record<string, unknown>>): Record<string, unknown> {
    const resolved = { ...args }
    for (const name in args) {
      const provisional = fields[name].kind === 'f64' ? fromProvisional(args[name]) : undefined
      if (provisional) resolved[name] = this.made.get(provisional.layer)?.ids[provisional.index] ?? args[name]
    }
    return resolved
  }
}
