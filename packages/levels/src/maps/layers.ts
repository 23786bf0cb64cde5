import type { Point } from '../geometry.ts'
import { isWall, saysCollision, type LevelKind, type LabelClassifier } from '../reading/kinds.ts'
import type { Properties } from '../reading/properties.ts'
import type { MapLayer } from './map.ts'

/** A layer with all that it inherits from its groups. */
export interface PlacedLayer extends Pick<MapLayer, 'where' | 'name' | 'offset' | 'chunks' | 'objects' | 'own'> {
  /** Its own, then its groups', nearest first. */
  readonly properties: readonly Properties[]
  /** The kinds that the layer's labels suggest for its shapes. */
  readonly shapeKinds: readonly LevelKind[]
  /** The same for its tiles. */
  readonly tileKinds: readonly LevelKind[]
}

/** Each layer, followed by the groups that hold it. */
function chainsOf(layers: readonly MapLayer[], groups: readonly MapLayer[]): MapLayer[][] {
  return layers.flatMap((layer) => [[layer, ...groups], ...chainsOf(layer.layers, [layer, ...groups])])
}

/** All layers in the file's order, out of their groups. */
export function flattenLayers(layers: readonly MapLayer[], classifier: LabelClassifier): PlacedLayer[] {
  const chains = chainsOf(layers, [])
  const labelsOf = (chain: MapLayer[]): string[] => chain.flatMap(({ className, name }) => [className, name])
  const isCollision = (label: string): boolean =>
    (classifier.named(label) ?? (saysCollision(label) && 'wall')) === 'wall'
  const isMeantSolid = (label: string): boolean => saysCollision(label) || classifier.named(label) !== undefined
  const hasCollisionLayer = chains.some((chain) => hasContent(chain[0]) && labelsOf(chain).some(isCollision))
  return chains.map((chain) => {
    const labels = labelsOf(chain)
    const label =
      labels.find((text) => classifier.named(text) === 'ignore') ??
      labels.find((text) => classifier.kindsOf(text).length > 0)
    if (label === undefined && hasContent(chain[0]))
      for (const text of labels) classifier.checkHint(text, chain[0].where)
    const shapeKinds = classifier.kindsOf(label ?? '')
    // If the map has a collision layer, one called "walls" or "fences" is only art, which overhangs what is solid.
    const isDecoration = hasCollisionLayer && shapeKinds.every(isWall) && !labels.some(isMeantSolid)
    return {
      ...chain[0],
      offset: chain.reduce<Point>(([x, y], { offset }) => [x + offset[0], y + offset[1]], [0, 0]),
      properties: chain.map(({ properties }) => properties),
      shapeKinds,
      tileKinds: isDecoration ? [] : shapeKinds,
    }
  })
}

function hasContent({ chunks, objects }: MapLayer): boolean {
  return objects.length > 0 || chunks.some(({ gids }) => gids.some((gid) => gid !== 0))
}
