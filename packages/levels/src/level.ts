import type { Json, Part, Result, Vec3 } from '@bitplay/core'

/** A level file's text or bytes. */
export type LevelSource = string | Uint8Array | ArrayBuffer

/** What everything that a level places has. */
export interface Placed {
  /** Unique in the level. The entity's stable id is `<level name>/<id>`. */
  readonly id: string
  /** In level units. */
  readonly position: Vec3
}

/** A start, with the options of `addStart`. */
export interface LevelStart extends Placed {
  /** Radians about the up axis. Default 0. */
  readonly yaw?: number
  /** The only team that may use it, such as `team.red`. Default: any. */
  readonly team?: string
  /** Default: none. */
  readonly tags?: string[]
  /** Default true. */
  readonly enabled?: boolean
}

/** A respawn point, with the options of `addRespawnPoint`. */
export interface LevelPoint extends LevelStart {
  /** What players see it called. Default: its id. */
  readonly name?: string
  /** Whether players may choose it. Default true. */
  readonly selectable?: boolean
}

/** A door, with the options of `addDoor`. Its position is the middle of the doorway, on the ground. */
export interface LevelDoor extends Placed {
  /** The closed panel's normal, of length 1. */
  readonly facing: Vec3
  /** The closed panel, in level units. */
  readonly size: { readonly width: number; readonly height: number; readonly thickness: number }
  /** Its moving part in a glTF file: the place in the file's `nodes`, the name there, and which GPU instance. Default: none. */
  readonly node?: { readonly index: number; readonly name: string; readonly instance?: number }
  /** How it moves, and for how many seconds. Default: as in `addDoor`. */
  readonly motion?: { readonly kind: 'rotate' | 'slide'; readonly duration?: number }
  /** Seconds until it closes by itself. Default: never. */
  readonly autoCloseDelay?: number
  /** Default false. */
  readonly startOpen?: boolean
  /** Default `'unlocked'`. */
  readonly startLock?: 'unlocked' | 'locked' | 'picked'
  /** What unlocking asks for. Default: none. */
  readonly keyConditions?: Part[]
  /** What unlocking spends. Default: nothing. */
  readonly keyCosts?: Part[]
}

/** A pickup, with the options of `addPickup`. */
export interface LevelPickup extends Placed {
  /** The id of an item, which `defineItem` must have declared before `addLevel`. */
  readonly item: string
  /** Default 1. */
  readonly count?: number
  /** How it is collected. Default: as in `addPickup`. */
  readonly mode?: 'touch' | 'interact'
  /** Seconds until it comes back. Default: never. */
  readonly respawnDelay?: number
}

/** Something placed whose purpose the game may have to know. */
export interface Described extends Placed {
  /** All its custom properties, as in a `LevelObject`. */
  readonly properties: LevelObject['properties']
}

/** A zone, with the options of `addZone`. It has either a radius or a size. */
export interface LevelZone extends Described {
  /** Of a ball or a circle, in level units. Default: none. */
  readonly radius?: number
  /** The sides of a box before it is turned, in level units. Default: none. */
  readonly size?: Vec3
  /** Radians about the up axis. Default 0. */
  readonly yaw?: number
}

/** A chest: an interactable with an inventory that is open to all. */
export interface LevelChest extends Described {
  /** The table that fills it at its first use, which `defineLoot` must have declared before `addLevel`. Default: none. */
  readonly loot?: string
  /** Default 12. */
  readonly slots?: number
  /** Its prompt. Default `'Open'`. */
  readonly text?: string
}

/** A capture point, with the options of `addCapturePoint`, whose defaults hold. */
export interface LevelCapturePoint extends Described {
  /** In level units. */
  readonly radius?: number
  /** Seconds that a side must stand there alone. */
  readonly captureTime?: number
  /** What its holder scores in each interval. */
  readonly score?: number
  /** Seconds. */
  readonly scoreInterval?: number
}

/** A team's flag, with the options of `addFlag`, whose defaults hold. */
export interface LevelFlag extends Described {
  /** One of the match's teams, such as `team.red`. */
  readonly team: string
  /** Seconds until it returns by itself. */
  readonly returnDelay?: number
  /** In level units. */
  readonly radius?: number
  /** What capturing it scores. */
  readonly score?: number
}

/** An object that the reader leaves to the game, such as a shop or a trap. `addLevel` does nothing with it. */
export interface LevelObject {
  /** Unique in the level: its `id` property, or else its name, or else one such as `object-7`. */
  readonly id: string
  /** As in the editor, or `''`. */
  readonly name: string
  /** Its class, or its tile's; in glTF, its `class` or `type` property. Otherwise `''`. */
  readonly class: string
  /** The name of its layer; in glTF, of its parent. Otherwise `''`. */
  readonly layer: string
  /** Its centre; in glTF, its origin. In level units. */
  readonly position: Vec3
  /** Radians about the up axis. */
  readonly yaw: number
  /** Its sides along x, y and z before it is turned, in level units. All 0 for a point, and for a node without a mesh. */
  readonly size: Vec3
  /** Its custom properties and those that it inherits, by their names in the editor. A link to an object is that one's `id`. */
  readonly properties: Readonly<Record<string, Json | undefined>>
}

/** A piece of wall: one tile, one rectangle or one part of a polygon. It has no top, so nobody sees over it. */
export interface LevelWall {
  /** The corners of a convex shape on the ground, in order round it. */
  readonly outline: readonly Vec3[]
  /** False for a low wall, which blocks standing only. */
  readonly blocksSight: boolean
}

/** One node's mesh, with its instances and its collider, in a glTF file, as a physics engine takes a triangle mesh. */
export interface LevelSolid {
  /** The node's name, or `''`. */
  readonly name: string
  /** x, y and z of each vertex, in the world and in level units. */
  readonly vertices: Float32Array
  /** Three vertices to a triangle, anticlockwise as seen from outside. */
  readonly indices: Uint32Array
}

/** A level as plain data, which belongs to no world. Its lists are in the file's order. */
export interface Level {
  /** Begins each stable id, so it must differ between the levels of one world. */
  readonly name: string
  /** The axis that points away from the ground. The world's `up` must be the same. */
  readonly up: 'y' | 'z'
  /** The map's extent, in level units. */
  readonly bounds: { readonly min: Vec3; readonly max: Vec3 }
  /** A tile's side in level units; the shorter one if they differ. For glTF, a metre. */
  readonly tileSize: number
  /** An LDtk level's own fields. Default: none. */
  readonly properties?: LevelObject['properties']
  /** Where characters spawn. */
  readonly starts: readonly LevelStart[]
  /** The respawn points. */
  readonly points: readonly LevelPoint[]
  /** The doors, each as it stands when closed. */
  readonly doors: readonly LevelDoor[]
  /** The items that lie about. */
  readonly pickups: readonly LevelPickup[]
  /** The zones, if the reader was asked to `find` them. Default: none. */
  readonly zones?: readonly LevelZone[]
  /** The chests, likewise. Default: none. */
  readonly chests?: readonly LevelChest[]
  /** The capture points, likewise. Default: none. */
  readonly capturePoints?: readonly LevelCapturePoint[]
  /** The flags, likewise. Default: none. */
  readonly flags?: readonly LevelFlag[]
  /** The objects that are none of those, and that no label makes a wall. */
  readonly objects: readonly LevelObject[]
  /** A flat map's walls. Empty for glTF. */
  readonly walls: readonly LevelWall[]
  /** A glTF file's meshes, without doors and markers, for the host's physics. Empty for Tiled and LDtk. */
  readonly solids: readonly LevelSolid[]
}

/** Why a file was refused. */
export type LevelReason =
  | 'levels.not-a-map'
  | 'levels.malformed'
  | 'levels.unsupported'
  | 'levels.missing'
  | 'levels.bad-property'
  | 'levels.too-large'

/** A level with sentences on what looks like a mistake in it, or a refusal that names the place and the cause. */
export type LevelResult = Result<{ level: Level; warnings: string[] }, LevelReason>
