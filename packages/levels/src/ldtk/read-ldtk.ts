import { checkOptions, is } from '@bitplay/core/plugin'
import { fromGround } from '../geometry.ts'
import type { LevelResult, LevelSource } from '../level.ts'
import { buildLevel } from '../maps/build-level.ts'
import { scanMap } from '../maps/scan-map.ts'
import { Budget } from '../reading/budget.ts'
import { refuseFault } from '../reading/faults.ts'
import { LabelClassifier, type LevelKind, type OptionalKind } from '../reading/kinds.ts'
import { READER_CHECKS } from '../reading/reader-options.ts'
import { Project } from './project.ts'
import { LevelConverter } from './to-map.ts'

/** The options of `readLdtk`. */
export interface LdtkOptions {
  /** Which level of the project: its identifier, `World/Level`, or its iid. Default: the first. */
  level?: string
  /** Begins each stable id. Default: the level's identifier. */
  name?: string
  /** The file's path, to begin each message with. Nothing is read from it. Default: none. */
  file?: string
  /** What your own entities, IntGrid values and layers stand for, in any letter case: `{ Player: 'start' }`. Default: none. */
  names?: Readonly<Record<string, LevelKind>>
  /** Which of `'zone'`, `'chest'`, `'capturePoint'` and `'flag'` to find by their usual words too. Default: none. */
  find?: readonly OptionalKind[]
  /** Which properties your own fields stand for, in any letter case: `{ lockedWith: 'key' }`. Default: none. */
  fields?: Readonly<Record<string, string>>
  /**
   * Gives the text or bytes of a separate level file, at once or as a promise. The path is from the project's folder, as
   * the project states it, and may lead anywhere. To give nothing, or to throw, refuses with `levels.missing`. Default: none.
   */
  resolve?: (path: string) => LevelSource | undefined | null | Promise<LevelSource | undefined | null>
  /** What positions are measured from: the level's top left corner, or the world's origin. Default `'level'`. */
  origin?: 'level' | 'world'
  /** Level units to a pixel. Default 1. */
  scale?: number
  /** `'z'` keeps the file's `[x, y, 0]`; `'y'` lays the level on the ground as `[x, 0, y]`. Default `'z'`. */
  up?: 'y' | 'z'
}

const CHECKS = {
  ...READER_CHECKS,
  level: is.name,
  origin: is.oneOf('level', 'world'),
  fields: {
    expected: 'an object such as { lockedWith: "key" }',
    test: (fields: unknown): boolean => is.object.test(fields) && Object.values(fields).every(is.name.test),
  },
}

/**
 * Reads one level of an LDtk project, or a separate level file. A fault in the file gives a refusal that names its layer,
 * entity and cause; only a bad option rejects the promise. It touches no world, disk or network.
 */
export async function readLdtk(source: LevelSource, options: LdtkOptions = {}): Promise<LevelResult> {
  checkOptions('readLdtk', options, CHECKS)
  return readLevel(source, options).catch(refuseFault)
}

async function readLevel(source: unknown, options: LdtkOptions): Promise<LevelResult> {
  const { file, resolve, scale = 1, up = 'z' } = options
  const budget = new Budget()
  const classifier = new LabelClassifier(options)
  const project = new Project(source, file ? [file] : [], budget)
  const chosen = project.find(options.level)
  const converter = new LevelConverter({
    budget,
    classifier,
    aliases: options.fields,
    iid: chosen.node.text('iid'),
    levels: new Map(project.levels.map(({ node }) => [node.text('iid'), node.text('identifier')])),
    definitions: project.root.child('defs'),
    origin: options.origin === 'world' ? chosen.origin : [0, 0],
    toLevel: (pixels) => fromGround(pixels, up, scale),
  })
  const map = converter.convert(await project.load(chosen, resolve))
  const layout = { name: options.name ?? (map.name || 'level'), scale, up }
  const { level, warnings } = buildLevel(scanMap(map, classifier, budget), layout, map.properties)
  return { ok: true, level, warnings: [...converter.warnings, ...warnings] }
}
