export type {
  Level,
  LevelCapturePoint,
  LevelChest,
  LevelDoor,
  LevelFlag,
  LevelObject,
  LevelPickup,
  LevelPoint,
  LevelReason,
  LevelResult,
  LevelSolid,
  LevelSource,
  LevelStart,
  LevelWall,
  LevelZone,
} from './level.ts'
export { addLevel, removeLevel, type AddLevelOptions, type LevelEntities } from './add-level.ts'
export type { DracoModule, MeshoptDecoder } from './gltf/meshes/decoders.ts'
export { readGltf, type GltfOptions } from './gltf/read-gltf.ts'
export type { SolidOptions } from './obstacles/solid-obstacles.ts'
export { readLdtk, type LdtkOptions } from './ldtk/read-ldtk.ts'
export type { LevelKind, OptionalKind } from './reading/kinds.ts'
export { readTiled, type TiledOptions } from './tiled/read-tiled.ts'
