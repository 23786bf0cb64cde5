import type { Level, LevelDoor, LevelSolid } from '@bitplay/levels'
import { vec3 } from 'gl-matrix'
import { describeSight } from './describe.ts'
import { drawLabels, labelOf, marksOf, othersOf, type Mark } from './labels.ts'
import type { SightLines } from './sight.ts'
import { branch, leaf } from './svg.ts'
import { MARGIN, viewOf, type Pixel, type View } from './view.ts'

/** How each layer is drawn, by its name in the legend. */
const STYLES = {
  floor: { fill: '#eceff1', stroke: '#eceff1' },
  'low wall': { fill: '#b0bec5', stroke: '#b0bec5' },
  wall: { fill: '#455a64', stroke: '#455a64' },
  sight: { stroke: '#d32f2f', 'stroke-opacity': 0.5 },
  door: { stroke: '#ef8f00', 'stroke-width': 5 },
  'locked door': { stroke: '#8e24aa', 'stroke-width': 5 },
  other: { fill: '#9e9d24', stroke: '#fff' },
  'respawn point': { fill: '#2e7d32', stroke: '#fff' },
  start: { fill: '#1565c0', stroke: '#fff' },
}
type Layer = keyof typeof STYLES

/** In pixels. */
const HEADER = 60
const MIN_WIDTH = 960
/** A face whose normal rises by less than this is a wall: a slope of over 60 degrees. */
const STEEP = 0.5

/** The lines of an SVG file that shows a level from above. */
export function drawLevel(level: Level, sightLines: SightLines): string[] {
  const view = viewOf(level, marksOf(level))
  const layers = Object.entries(drawLayers(level, sightLines, view)).filter(([, shapes]) => shapes.length > 0)
  const [width, height] = [Math.max(view.width, MIN_WIDTH), view.height + HEADER]
  const page = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` }
  return branch('svg', { ...page, 'font-family': 'sans-serif', 'font-size': 12, 'stroke-linejoin': 'round' }, [
    leaf('title', {}, level.name),
    leaf('rect', { width, height, fill: '#fff' }),
    leaf('text', { x: MARGIN, y: 28, 'font-size': 16 }, `${level.name}. ${describeSight(level, sightLines)}.`),
    ...layers.flatMap(([layer], index) => drawKey(layer as Layer, index)),
    ...branch('g', { transform: `translate(0 ${HEADER})` }, [
      ...layers.flatMap(([layer, shapes]) =>
        branch('g', { id: layer.replace(' ', '-'), ...STYLES[layer as Layer] }, shapes),
      ),
      ...drawLabels(level, view),
    ]),
  ])
}

/** From the bottom up. */
function drawLayers(level: Level, sightLines: SightLines, view: View): Record<Layer, string[]> {
  const { starts, points, doors, walls } = level
  const { floors, sides } = drawSolids(level, view)
  const drawWalls = (high: boolean): string[] =>
    walls.filter(({ blocksSight }) => blocksSight === high).map(({ outline }) => polygon(outline.map(view.project)))
  const drawDoors = (locked: boolean): string[] =>
    doors.filter(({ startLock }) => (startLock === 'locked') === locked).map((door) => drawDoor(door, level.up, view))
  const drawDot = (mark: Mark): string => {
    const [cx, cy] = view.project(mark.position)
    return branch('circle', { cx, cy, r: 6 }, [leaf('title', {}, labelOf(mark))]).join('')
  }
  return {
    floor: floors,
    'low wall': drawWalls(false),
    wall: [...drawWalls(true), ...sides],
    sight: (sightLines ?? []).map(([a, b]) => line(view.project(starts[a].position), view.project(starts[b].position))),
    door: drawDoors(false),
    'locked door': drawDoors(true),
    other: othersOf(level).map(drawDot),
    'respawn point': points.map(drawDot),
    start: starts.map(drawDot),
  }
}

function drawKey(layer: Layer, index: number): string[] {
  const x = MARGIN + index * 100
  const style: { stroke: string; fill?: string } = STYLES[layer]
  const fill = style.fill ?? style.stroke
  return [leaf('rect', { x, y: 42, width: 12, height: 12, fill }), leaf('text', { x: x + 17, y: 52 }, layer)]
}

function drawDoor({ position, facing, size }: LevelDoor, up: Level['up'], view: View): string {
  const along = up === 'z' ? [-facing[1], facing[0], 0] : [-facing[2], 0, facing[0]]
  const end = (side: number): Pixel => view.project(position.map((at, axis) => at + side * size.width * along[axis]))
  return line(end(-0.5), end(0.5))
}

/** Faces that come to the same pixels are drawn once. */
function drawSolids({ solids, up }: Level, view: View): { floors: string[]; sides: string[] } {
  const [floors, sides] = [new Set<string>(), new Set<string>()]
  for (const solid of solids) {
    for (const corners of trianglesOf(solid)) {
      const rise = normalOf(corners)[up === 'z' ? 2 : 1]
      const faces = Math.abs(rise) < STEEP ? sides : floors
      faces.add([...new Set(corners.map((corner) => view.project(corner).map(Math.round).join()))].sort().join(' '))
    }
  }
  const draw = (faces: Set<string>): string[] => Array.from(faces, (points) => leaf('polygon', { points }))
  return { floors: draw(floors), sides: draw(sides) }
}

function* trianglesOf({ vertices, indices }: LevelSolid): Generator<Float32Array[]> {
  for (let first = 0; first < indices.length; first += 3)
    yield Array.from(indices.subarray(first, first + 3), (index) => vertices.subarray(3 * index, 3 * index + 3))
}

function normalOf([a, b, c]: Float32Array[]): vec3 {
  const normal = vec3.cross([0, 0, 0], vec3.subtract([0, 0, 0], b, a), vec3.subtract([0, 0, 0], c, a))
  return vec3.normalize(normal, normal)
}

function polygon(corners: readonly Pixel[]): string {
  return leaf('polygon', { points: corners.join(' ') })
}

function line([x1, y1]: Pixel, [x2, y2]: Pixel): string {
  return leaf('line', { x1, y1, x2, y2 })
}
