import { hashBytes } from '@bitplay/codec'
import { engineOf } from '@bitplay/core/engine'
import type { World } from 'bitecs'
import { captureState } from './capture/capture.ts'
import { encodeBody } from './format/encode.ts'

/**
 * 16 hexadecimal digits that stand for all that an exact save holds. They are the same on every JavaScript engine,
 * and do not depend on entity ids or the order of installation. They show up accidents, not tampering.
 */
export function hashWorld(world: World): string {
  const { image } = captureState(engineOf(world))
  // Only the order of serials decides anything.
  for (let i = 0; i < image.serials.length; i++) image.serials[i] = i + 1
  const bytes = encodeBody({
    ...image,
    // Less than a microsecond, which the clock does not show.
    carry: 0,
    lastSerial: 0,
    tables: image.tables.filter(({ owners }) => owners.length > 0),
  })
  return hashBytes(bytes)
    .map((half) => half.toString(16).padStart(8, '0'))
    .join('')
}
