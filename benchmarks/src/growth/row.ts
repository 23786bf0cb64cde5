import type { World } from 'bitecs'
import * as play from 'bitplay'
import type { Axis, Scene } from './scene.ts'

/** One operation to time. */
export interface Row {
  /** Begins with the name of the export that it covers. */
  readonly name: string
  /** What its job has to pass over. Along all else it should be flat. */
  readonly linear: readonly Axis[]
  /** Runs off the clock, and returns the call to time. */
  prepare(scene: Scene): () => unknown
  /** Puts the scene back, off the clock. A remover that the call returns is run anyway. */
  undo?(scene: Scene): unknown
}

type Play = typeof play
type Call = (world: World, ...rest: unknown[]) => unknown

/** By world-first export: how to get its other arguments. Getting them may prepare the scene. */
type Calls = {
  [Name in keyof Play]?: Play[Name] extends (world: World, ...rest: infer Rest) => unknown
    ? (scene: Scene) => Rest
    : never
}

const exported = play as unknown as Partial<Record<string, Call>>

/** A row for each call, and one for its `checkX` if there is one. */
export function rowsOf(linear: readonly Axis[], calls: Calls, undo?: Row['undo']): Row[] {
  return Object.entries(calls as Record<string, (scene: Scene) => unknown[]>).flatMap(([action, argumentsOf]) => {
    const check = `check${action[0].toUpperCase()}${action.slice(1)}`
    return (check in play ? [action, check] : [action]).map((name): Row => {
      const prepare = (scene: Scene): (() => unknown) =>
        exported[name]!.bind(undefined, scene.world, ...argumentsOf(scene))
      return { name, linear, prepare, undo }
    })
  })
}

/** A row for the step that follows a change, which is not timed. */
export function stepAfter(
  what: string,
  linear: readonly Axis[],
  change: (scene: Scene) => unknown,
  undo?: Row['undo'],
): Row {
  const prepare = (scene: Scene) => {
    change(scene)
    return () => scene.step()
  }
  // Any step looks at each client, and at each trigger beside a door or a pickup.
  return { name: `step after ${what}`, linear: ['clients', 'doors', 'pickups', ...linear], prepare, undo }
}

/** The exports of `bitplay` that take a world first, and that no row times. */
export function findUncovered(rows: readonly Row[]): string[] {
  const covered = new Set(rows.map(({ name }) => name.split(' ')[0]))
  const takesWorld = (value: unknown): boolean =>
    typeof value === 'function' && /^[^(]*\(\s*world\b/.test(value.toString())
  return Object.keys(exported).filter((name) => takesWorld(exported[name]) && !covered.has(name))
}
