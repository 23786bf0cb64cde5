import { boundsOf, type Outline, type Point } from '../geometry.ts'
import type { Budget } from '../reading/budget.ts'
import type { LabelClassifier } from '../reading/kinds.ts'
import { MapContents } from './contents.ts'
import { flattenLayers, type PlacedLayer } from './layers.ts'
import type { FlatMap } from './map.ts'
import { CellScanner } from './scan-cells.ts'
import { ObjectScanner } from './scan-objects.ts'

/** What a map holds, and how far it reaches. */
export interface ScannedMap {
  readonly contents: MapContents
  readonly bounds: readonly [min: Point, max: Point]
  readonly warnings: readonly string[]
}

/** Finds a map's walls, its things to place and its other objects. */
export function scanMap(map: FlatMap, classifier: LabelClassifier, budget: Budget): ScannedMap {
  const layers = flattenLayers(map.layers, classifier)
  const contents = new MapContents(map.where, map.tiling.tileSize, budget)
  for (const layer of layers) {
    new CellScanner(layer, layer.own ?? map, classifier, contents).scan()
    new ObjectScanner(layer, map, classifier, contents).scan()
  }
  const bounds = boundsOf(map.extent ?? reachOf(map, layers, contents))
  return { contents, bounds, warnings: [...classifier.warnings, ...contents.warnings] }
}

/** An infinite map reaches as far as its chunks and markers do. */
function reachOf({ tiling }: FlatMap, layers: readonly PlacedLayer[], { markers }: MapContents): Outline {
  const corners = layers.flatMap(({ chunks, offset }) =>
    chunks.flatMap(({ origin: [column, row], columns, gids }) =>
      gids.length === 0
        ? []
        : tiling.boxOf([column, row], [column + columns - 1, row + gids.length / columns - 1], offset),
    ),
  )
  const all = [...corners, ...markers.flatMap(({ outline }) => outline)]
  return all.length > 0 ? all : [[0, 0]]
}
