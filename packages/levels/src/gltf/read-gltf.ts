import { checkOptions, is, type Check } from '@bitplay/core/plugin'
import type { LevelResult, LevelSource } from '../level.ts'
import { Budget } from '../reading/budget.ts'
import { refuseFault } from '../reading/faults.ts'
import { LabelClassifier, type LevelKind, type OptionalKind } from '../reading/kinds.ts'
import { Placements } from '../reading/placements.ts'
import { property } from '../reading/properties.ts'
import { defaultName, READER_CHECKS } from '../reading/reader-options.ts'
import { as } from '../reading/values.ts'
import { Buffers } from './meshes/buffers.ts'
import { SceneBuilder } from './build-scene.ts'
import { extrasOf, NodeClassifier } from './classify-nodes.ts'
import { openContainer } from './container.ts'
import type { DracoModule, MeshoptDecoder } from './meshes/decoders.ts'
import { Meshes } from './meshes/meshes.ts'
import { listNodes, sceneOf } from './scene.ts'

/** The options of `readGltf`. */
export interface GltfOptions {
  /** Begins each stable id. Default: the scene's `name` property, or else `file` without folder and ending, or else `'level'`. */
  name?: string
  /** The file's path, to begin each message with. Nothing is read from it. Default: none. */
  file?: string
  /** What your own node names and classes stand for, in any letter case: `{ hero: 'start' }`. Default: none. */
  names?: Readonly<Record<string, LevelKind>>
  /** Which of `'zone'`, `'chest'`, `'capturePoint'` and `'flag'` to find by their usual words too. Default: none. */
  find?: readonly OptionalKind[]
  /** Gives a buffer's bytes, or `undefined`. The path is relative to the level's file, as that states it. Default: none. */
  resolve?: (
    path: string,
  ) => Uint8Array | ArrayBuffer | undefined | null | Promise<Uint8Array | ArrayBuffer | undefined | null>
  /** Level units to a metre. Default 1. */
  scale?: number
  /** `'y'` keeps the file's `[x, y, z]`; `'z'` gives `[x, -z, y]`, as Blender shows it. Default `'y'`. */
  up?: 'y' | 'z'
  /** Decodes Draco meshes: `await createDecoderModule()` of `draco3dgltf`. Default: they are no solids, with a warning. */
  draco?: DracoModule
  /** Decodes meshopt buffers: the `MeshoptDecoder` of `meshoptimizer`. Default: their meshes are no solids, with a warning. */
  meshopt?: MeshoptDecoder
}

const having = (member: string, expected: string): Check => ({
  expected,
  test: (value) => is.object.test(value) && typeof value[member] === 'function',
})

const CHECKS = {
  ...READER_CHECKS,
  draco: having('Decoder', 'what createDecoderModule() of draco3dgltf resolves to'),
  meshopt: having('decodeGltfBuffer', 'the MeshoptDecoder of meshoptimizer'),
}

/**
 * Reads a .glb or a .gltf, which may also be given as text. A fault in the file gives a refusal that names its node and
 * cause; only a bad option rejects the promise. It touches no world, disk or network.
 */
export async function readGltf(bytes: LevelSource, options: GltfOptions = {}): Promise<LevelResult> {
  checkOptions('readGltf', options, CHECKS)
  return readScene(bytes, options).catch(refuseFault)
}

async function readScene(bytes: unknown, options: GltfOptions): Promise<LevelResult> {
  const { file, resolve, draco, meshopt, scale = 1, up = 'y' } = options
  const budget = new Budget()
  const { root, binary } = openContainer(bytes, file ? [file] : [], budget)
  budget.hold('nodes', root.list('nodes').length, root.where)
  const placements = new Placements(budget)
  const scene = sceneOf(root) ?? root
  if (root.list('scenes').length > 1)
    placements.warn(scene.where, 'the file has several scenes, and only this one is read')
  if (root.list('extensionsUsed').includes('KHR_physics_rigid_bodies'))
    placements.warn(root.where, 'the colliders of KHR_physics_rigid_bodies are not read; only meshes are solids')
  const described = { where: scene.where, properties: [extrasOf(scene)] }
  const name = options.name ?? property(described, 'name', as.text) ?? defaultName(file)
  const nodes = listNodes(root, scale, up)
  if (nodes.length === 0) placements.warn(scene.where, 'the scene is empty')
  const labels = new LabelClassifier(options)
  const classified = new NodeClassifier(nodes, labels, placements)
  const meshes = new Meshes(new Buffers(binary, resolve, meshopt), draco, budget)
  const builder = new SceneBuilder(meshes, placements, { name, up, tileSize: scale })
  const level = await builder.build(classified, root.where)
  return { ok: true, level, warnings: [...labels.warnings, ...placements.warnings] }
}
