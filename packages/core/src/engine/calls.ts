import type { Vec3 } from '@bitplay/rules'
import { Hooks } from '../collections/hooks.ts'
import type { PlainRow } from '../storage/values.ts'

/** Something that the host or a link asked of a world. What systems and listeners ask for is a part of another call. */
export type Call =
  | { readonly kind: 'step' | 'advanceClock'; readonly dt: number }
  | {
      /** A remote request came over a link, as a `sample` did, so its refusal raises no `RequestFailed` here. */
      readonly kind: 'request' | 'remoteRequest' | 'sample' | 'setInput' | 'stopInput'
      readonly player: number
      readonly name: string
      readonly values: PlainRow
    }

/** Hears of a call before it changes anything. What it returns runs when the call and its listeners have ended. */
export type CallObserver = (call: Call) => () => void

/** Where `rewind` puts characters. */
export type Past = readonly (readonly [eid: number, place: Readonly<Vec3>])[]

/** Where recordings join in. */
export class Calls {
  readonly observers = new Hooks<CallObserver>()
  /** Hears of each `rewind`. */
  readonly onRewind = new Hooks<(player: number, past: Past) => void>()
  /** In a replay: stands in for the history and the players' lags. */
  pastOf: ((player: number) => Past) | undefined = undefined
  private endings: (() => void)[] = []

  get isObserved(): boolean {
    return this.observers.list.length > 0
  }

  get isOpen(): boolean {
    return this.endings.length > 0
  }

  begin(call: Call): void {
    this.endings = this.observers.list.map((observer) => observer(call))
  }

  readonly end = (): void => {
    for (const ending of this.endings.splice(0)) ending()
  }
}
