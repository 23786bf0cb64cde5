import { atan2, type Vec3 } from '@bitplay/core'
import { mat4 } from 'gl-matrix'
import { checkLimit } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import { entryAt, follow, type Entry } from './tables.ts'

export const MAX_NODES = 100_000
const MAX_DEPTH = 128

/** A node where it stands in the level. */
export interface SceneNode {
  readonly entry: Entry
  readonly parent: SceneNode | undefined
  /** From its own space to the world. A plain array, so that gl-matrix keeps double precision. */
  readonly matrix: number[]
  /** Set where this stands for one GPU instance of the node. */
  readonly instance?: number
}

/** The scene that the file names, or else its first. */
export function sceneOf(root: JsonNode): JsonNode | undefined {
  if (root.has('scene')) return follow(root, 'scene', 'scenes')
  return root.list('scenes').length > 0 ? entryAt(root, 'scenes', 0) : undefined
}

/** The scene's nodes, each before its children. */
export function listNodes(root: JsonNode, scale: number, up: 'y' | 'z'): SceneNode[] {
  checkLimit(root.where, 'nodes', root.list('nodes').length, MAX_NODES)
  const entries = root.list('nodes').map((_, index) => entryAt(root, 'nodes', index))
  const children = entries.map((entry) => entry.list('children').map((child) => entryAt(entry, 'nodes', child).index))
  const parents = findParents(entries, children)
  const scene = sceneOf(root)
  const tops = scene
    ? scene.list('nodes').map((node) => entryAt(scene, 'nodes', node).index)
    : [...entries.keys()].filter((index) => parents[index] < 0)
  // glTF has y up. The other way lays it as Blender shows it: [x, -z, y].
  const [keep, turn] = up === 'y' ? [scale, 0] : [0, scale]
  const world = [scale, 0, 0, 0, 0, keep, turn, 0, 0, -turn, keep, 0, 0, 0, 0, 1]
  const nodes: SceneNode[] = []
  const visit = (entry: Entry, parent: SceneNode | undefined, depth: number): void => {
    checkLimit(entry.where, 'nested nodes', depth, MAX_DEPTH)
    const matrix = localMatrixOf(entry)
    mat4.multiply(matrix, parent?.matrix ?? world, matrix)
    if (!matrix.every((n) => Math.abs(n) <= 1e24)) entry.reject('with its parents, its transform goes beyond 1e24')
    const node = { entry, parent, matrix }
    nodes.push(node)
    for (const child of children[entry.index]) visit(entries[child], node, depth + 1)
  }
  for (const index of new Set(tops)) {
    if (parents[index] >= 0)
      entries[index].reject(`it is both in the scene's list and a child of node ${parents[index]}`)
    visit(entries[index], undefined, 1)
  }
  return nodes
}

/** Each node's parent, or -1. Refuses unless the nodes form trees. */
function findParents(entries: readonly JsonNode[], children: readonly number[][]): Int32Array {
  const parents = new Int32Array(entries.length).fill(-1)
  children.forEach((list, parent) => {
    for (const child of list) {
      if (parents[child] >= 0)
        entries[child].reject(
          `nodes ${parents[child]} and ${parent} both have it as a child: it is shared, or in a cycle`,
        )
      parents[child] = parent
    }
  })
  const reachedFrom = new Int32Array(entries.length).fill(-1)
  for (let first = 0; first < entries.length; first++) {
    let node = first
    for (; node >= 0 && reachedFrom[node] < 0; node = parents[node]) reachedFrom[node] = first
    if (node >= 0 && reachedFrom[node] === first) entries[node].reject('it is its own ancestor: the nodes form a cycle')
  }
  return parents
}

const identity = (): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

function localMatrixOf(node: JsonNode): number[] {
  if (node.has('matrix')) return numbersOf(node, 'matrix', identity())
  const rotation = numbersOf(node, 'rotation', [0, 0, 0, 1])
  return compose(node, numbersOf(node, 'translation', [0, 0, 0]), rotation, numbersOf(node, 'scale', [1, 1, 1]))
}

export function compose(node: JsonNode, translation: number[], rotation: number[], scale: number[]): number[] {
  const length = Math.sqrt(rotation.reduce((sum, n) => sum + n * n, 0))
  if (length === 0) node.reject('its rotation is all zeros; no rotation is [0, 0, 0, 1]')
  const matrix = identity()
  const unit = rotation.map((n) => n / length)
  mat4.fromRotationTranslationScale(matrix, unit, translation, scale)
  return matrix
}

/** As many numbers as the fallback has. */
export function numbersOf(node: JsonNode, key: string, fallback: number[]): number[] {
  if (!node.has(key)) return fallback
  const numbers = node.list(key).map(as.coordinate.parse)
  if (numbers.length === fallback.length && numbers.every((n) => n !== undefined)) return numbers
  node.rejectField(key, `${fallback.length} numbers from -1e9 to 1e9`)
}

/** Adding 0 turns -0 into 0. */
export function originOf({ matrix }: SceneNode): Vec3 {
  return [matrix[12] + 0, matrix[13] + 0, matrix[14] + 0]
}

/** How far a node is turned about the up axis. Measured by its front, +z, or by its x axis if the front is vertical. */
export function yawOf({ matrix: m }: SceneNode, up: 'y' | 'z'): number {
  const [side, ahead, rise] = up === 'y' ? [m[8], m[10], m[9]] : [m[8], -m[9], m[10]]
  if (Math.abs(side) + Math.abs(ahead) > Math.abs(rise) * 1e-4) return atan2(side + 0, ahead)
  return atan2((up === 'y' ? -m[2] : m[1]) + 0, m[0])
}
