import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import { NO_BYTES, withRoom } from '../collections/arrays.ts'
import { Hooks } from '../collections/hooks.ts'
import { resolveWho } from '../players/lookups.ts'
import { scanEntities } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { storeIn, type Store } from '../storage/store.ts'

/** The options of `addStatSource` and `addDamageRule`. */
export interface ScopeOptions {
  /**
   * A component made with `createComponent`. The callback is asked only about entities that have it, or whose
   * character or controller has, so hits on all others cost no more than without it. Default: everyone.
   */
  only?: Component
}

/** A callback, with the component that it is limited to. */
interface Scoped<Hook> {
  readonly hook: Hook
  /** @internal */
  readonly scope: Store | undefined
}

/** Callbacks that are asked about entities, each either about all or about those that have a component. */
export class ScopedHooks<Hook> {
  private readonly hooks = new Hooks<Scoped<Hook>>()
  private isForAll = false
  /** By entity: 1 if it is in the scope of a limited callback. */
  private inScope = NO_BYTES

  /** In the order they were added. Replaced on every change. */
  get list(): readonly Scoped<Hook>[] {
    return this.hooks.list
  }

  /** Checks the arguments of the set-up function named `call`. Returns the function that removes the callback. */
  add(world: World, call: string, hook: Hook, options?: ScopeOptions): () => void {
    checkValue(call, 'the callback', hook, is.function)
    checkOptions(call, options, { only: is.object })
    const scope = options?.only && storeIn(world, call, options.only, 'component')
    const partners = scope?.core.players.partners
    const refresh = (eid: number): void => this.refresh(eid)
    const refreshAll = (): void => {
      this.isForAll = this.list.some((scoped) => scoped.scope === undefined)
      if (scope) for (const eid of scanEntities(scope)) partners!.visit(eid, refresh)
    }
    const stops = [this.hooks.add({ hook, scope })]
    if (scope) stops.push(partners!.follow(scope, refresh), partners!.onChanged.add(refresh))
    refreshAll()
    return () => [...stops, refreshAll].forEach((stop) => stop())
  }

  /** Whether any callback is asked about an entity. It reads one byte, however many there are. */
  concerns(eid: number): boolean {
    return this.isForAll || this.isInScope(eid)
  }

  /** Whether this one of `list` is asked about an entity. */
  asks(scoped: Scoped<Hook>, eid: number): boolean {
    const { scope } = scoped
    return scope === undefined || (this.isInScope(eid) && resolveWho(scope, eid) !== 0)
  }

  private isInScope(eid: number): boolean {
    return eid < this.inScope.length && this.inScope[eid] === 1
  }

  private refresh(eid: number): void {
    const isInScope = this.list.some(({ scope }) => scope !== undefined && resolveWho(scope, eid) !== 0)
    if (isInScope) this.inScope = withRoom(this.inScope, eid)
    if (eid < this.inScope.length) this.inScope[eid] = +isInScope
  }
}
