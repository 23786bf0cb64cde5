import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import { NO_BYTES, withRoom } from '../collections/arrays.ts'
import { Hooks } from '../collections/hooks.ts'
import { partnerOf, resolveWho } from '../players/lookups.ts'
import { scanEntities } from '../storage/components.ts'
import { isDeclared, type Component, type Pool } from '../storage/declaration.ts'
import { storeIn, storeOf, type Store } from '../storage/store.ts'
import { coreState } from '../world.ts'

/** The options of `addStatSource`, `addDamageRule` and `addLethalHook`. */
export interface ScopeOptions {
  /**
   * A component made with `createComponent`, or a pool. The callback is asked only about entities that have it, or whose
   * character or controller has, so hits on all others cost no more than without it. Default: everyone.
   */
  only?: Component | Pool
}

/** A callback, with the table that it is limited to. */
interface Scoped<Hook> {
  readonly hook: Hook
  /** @internal */
  readonly scope: Store | undefined
}

/** Callbacks that are asked about entities, each either about all or about those that have a component. */
export class ScopedHooks<Hook> {
  /** @internal They get an entity about which the callbacks may now answer otherwise, or 0 for all. */
  readonly followers = new Hooks<(eid: number) => void>()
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
    const { players } = coreState(world)
    const only = options?.only
    const scope = only && storeIn(world, call, only, isDeclared(only) && storeOf(only).lists ? 'pool' : 'component')
    const refresh = (eid: number): void => this.refresh(eid)
    const refreshRow = (row: number): void => players.partners.visit(scope!.ownerOf(row), refresh)
    const refreshAll = (): void => {
      this.isForAll = this.list.some((scoped) => scoped.scope === undefined)
      if (scope) scanEntities(scope).forEach(refreshRow)
      else this.announce(0)
    }
    const stops = [this.hooks.add({ hook, scope })]
    if (scope) stops.push(scope.followers.add(refreshRow), players.partners.onChanged.add(refresh))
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
    return scope === undefined || (this.isInScope(eid) && covers(scope, eid))
  }

  /** @internal */
  readonly announce = (eid: number): void => {
    for (const follower of this.followers.list) follower(eid)
  }

  private isInScope(eid: number): boolean {
    return eid < this.inScope.length && this.inScope[eid] === 1
  }

  private refresh(eid: number): void {
    const { list } = this
    const wasConcerned = this.concerns(eid)
    let isInScope = false
    for (let i = 0; i < list.length && !isInScope; i++) isInScope = !!list[i].scope && covers(list[i].scope!, eid)
    if (isInScope) this.inScope = withRoom(this.inScope, eid)
    if (eid < this.inScope.length) this.inScope[eid] = +isInScope
    if (eid !== 0 && (isInScope || wasConcerned)) this.announce(eid)
  }
}

function covers(scope: Store, eid: number): boolean {
  const { lists } = scope
  if (lists === undefined) return resolveWho(scope, eid) !== 0
  return lists.firstOf(eid) !== 0 || lists.firstOf(partnerOf(scope.core, eid)) !== 0
}
