import { getItemDefinition } from '@bitplay/gameplay'
import type { World } from 'bitecs'

export function nameStack(world: World, { item, count }: { item: string; count: number }): string {
  const name = getItemDefinition(world, item)?.name ?? item
  return count === 1 ? name : `${name} ×${count}`
}
