import { checkOptions } from '@bitplay/core/plugin'
import type { LevelResult, LevelSource } from '../level.ts'
import { Budget } from '../reading/budget.ts'
import { refuseFault } from '../reading/faults.ts'
import { LabelClassifier, type LevelKind, type OptionalKind } from '../reading/kinds.ts'
import { property } from '../reading/properties.ts'
import { defaultName, READER_CHECKS } from '../reading/reader-options.ts'
import { as } from '../reading/values.ts'
import { buildLevel } from '../maps/build-level.ts'
import type { FlatMap } from '../maps/map.ts'
import { parseMap } from './parse-map.ts'
import { scanMap } from '../maps/scan-map.ts'

/** The options of `readTiled`. */
export interface TiledOptions {
  /** Begins each stable id. Default: the map's `name` property, or else `file` without folder and ending, or else `'level'`. */
  name?: string
  /** The file's path, to begin each message with. Nothing is read from it. Default: none. */
  file?: string
  /** What your own classes, object names and layer names stand for, in any letter case: `{ hero: 'start' }`. Default: none. */
  names?: Readonly<Record<string, LevelKind>>
  /** Which of `'zone'`, `'chest'`, `'capturePoint'` and `'flag'` to find by their usual words too. Default: none. */
  find?: readonly OptionalKind[]
  /**
   * Gives the text or bytes of an external tileset or template, at once or as a promise. It is asked once for each, with
   * the path from the map's folder, which is as the map's author wrote it and may lead anywhere. To give nothing, or to
   * throw, refuses the map with `levels.missing`. Default: none.
   */
  resolve?: (path: string) => LevelSource | undefined | null | Promise<LevelSource | undefined | null>
  /** Level units to a pixel. Default 1. */
  scale?: number
  /** `'z'` keeps the file's `[x, y, 0]`; `'y'` lays the map on the ground as `[x, 0, y]`. Default `'z'`. */
  up?: 'y' | 'z'
}

/**
 * Reads a map that Tiled saved as TMX or JSON. A fault in the file gives a refusal that names its layer, object and cause;
 * only a bad option rejects the promise. It touches no world, disk or network.
 */
export async function readTiled(source: LevelSource, options: TiledOptions = {}): Promise<LevelResult> {
  checkOptions('readTiled', options, READER_CHECKS)
  const { file, resolve, scale = 1, up = 'z' } = options
  try {
    const budget = new Budget()
    const map = await parseMap(source, file ? [file] : [], resolve, budget)
    const name = options.name ?? nameOf(map, file)
    return { ok: true, ...buildLevel(scanMap(map, new LabelClassifier(options), budget), { name, scale, up }) }
  } catch (error) {
    return refuseFault(error)
  }
}

function nameOf({ where, properties }: FlatMap, file: string | undefined): string {
  return property({ where, properties: [properties] }, 'name', as.text) ?? defaultName(file)
}
