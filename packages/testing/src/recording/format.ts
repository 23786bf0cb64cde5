// Format 1, which docs/internals/recording-format.md describes. Recordings in users' hands depend on each of these constants.

import { ByteReader, ByteWriter, MalformedBytes } from '@bitplay/codec'
import { refuse, type Refusal, type Result } from '@bitplay/core'
import { is } from '@bitplay/core/plugin'
import { crc32 } from '@bitplay/save/engine'
import type { PortableCall } from './calls.ts'
import { measurePatch } from './patch.ts'
import type { Rewind } from './rewinds.ts'

/** Why `replay` refused, besides `replay.diverged`. */
export type ReplayReason =
  | 'core.bad-argument'
  | 'core.not-authority'
  | 'save.busy'
  | 'replay.empty'
  | 'replay.foreign'
  | 'replay.newer'
  | 'replay.cut-off'
  | 'replay.damaged'
  | 'replay.mismatch'
  | 'replay.incomplete'

/** "bitreel" between two bytes that a detour through text would change. */
const MARKER = Uint8Array.of(0x89, 0x62, 0x69, 0x74, 0x72, 0x65, 0x65, 0x6c, 0x0a)
const VERSION = 1
/** The marker, a u16 version and a u32 length. */
const HEADER_SIZE = MARKER.length + 2 + 4
const CHECKSUM_SIZE = 4
/** The most that a save may have. */
const MAX_STATE_BYTES = 0x4000_0000
/** Seconds: the most that `step` takes. */
const STEP = is.between(0, 1e9)

/** An entry's first byte is its index here. Add to the end only. */
const KINDS = [
  'load',
  'check',
  'lost',
  'step',
  'advanceClock',
  'request',
  'remoteRequest',
  'sample',
  'setInput',
  'stopInput',
  'rewinds',
] as const

/** A state to `load` or to `check`; why the rest is `lost`; a call; or what the next call's `rewinds` find. */
export type Entry =
  | { readonly kind: 'load' | 'check'; readonly patch: Uint8Array }
  | { readonly kind: 'lost'; readonly message: string }
  | { readonly kind: 'rewinds'; readonly rewinds: readonly Rewind[] }
  | PortableCall

export function writeEntry(out: ByteWriter, entry: Entry): void {
  out.byte(KINDS.indexOf(entry.kind))
  if ('patch' in entry) {
    out.count(entry.patch.length)
    out.array(entry.patch)
  } else if ('dt' in entry) out.float(entry.dt)
  else if ('rewinds' in entry) out.json(entry.rewinds)
  else out.json('message' in entry ? entry.message : [entry.player, entry.name, entry.values])
}

function isRewind(value: unknown): value is Rewind {
  const isPlace = (place: unknown): boolean => Array.isArray(place) && place.length === 4 && place.every(is.number.test)
  return Array.isArray(value) && typeof value[0] === 'string' && Array.isArray(value[1]) && value[1].every(isPlace)
}

function readEntry(reader: ByteReader): Entry {
  const kind = KINDS.at(reader.byte())
  if (kind === undefined) throw new MalformedBytes('an entry is of no known kind')
  if (kind === 'load' || kind === 'check') return { kind, patch: new Uint8Array(reader.copy(reader.count())) }
  if (kind === 'step' || kind === 'advanceClock') {
    const dt = reader.float()
    if (!STEP.test(dt)) throw new MalformedBytes(`a step lasts ${dt} s`)
    return { kind, dt }
  }
  const json = reader.json()
  if (kind === 'lost' && typeof json === 'string') return { kind, message: json }
  if (kind === 'rewinds' && Array.isArray(json) && json.every(isRewind)) return { kind, rewinds: json }
  const [player, name, values] = Array.isArray(json) ? (json as unknown[]) : []
  if (
    kind === 'lost' ||
    kind === 'rewinds' ||
    typeof player !== 'string' ||
    typeof name !== 'string' ||
    !is.object.test(values)
  )
    throw new MalformedBytes(`an entry of the kind ${kind} has the wrong shape`)
  return { kind, player, name, values: values as Record<string, never> }
}

/** Written entries as a file. */
export function encodeRecording(body: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(HEADER_SIZE + body.length + CHECKSUM_SIZE)
  const view = new DataView(bytes.buffer)
  const end = bytes.length - CHECKSUM_SIZE
  bytes.set(MARKER)
  view.setUint16(MARKER.length, VERSION, true)
  view.setUint32(MARKER.length + 2, bytes.length, true)
  bytes.set(body, HEADER_SIZE)
  view.setUint32(end, crc32(bytes.subarray(0, end)), true)
  return bytes
}

export const damaged = (cause: string): Refusal<ReplayReason> =>
  refuse('replay.damaged', `The recording is damaged: ${cause}.`)

/** Reads a file without knowing the game. */
export function decodeRecording(bytes: Uint8Array): Result<{ entries: Entry[] }, ReplayReason> {
  const whole = checkEnvelope(bytes)
  if (!whole.ok) return whole
  try {
    return { ok: true, entries: readEntries(new ByteReader(bytes.subarray(HEADER_SIZE, -CHECKSUM_SIZE))) }
  } catch (error) {
    if (error instanceof MalformedBytes) return damaged(error.message)
    throw error
  }
}

function checkEnvelope(bytes: Uint8Array): Result<object, ReplayReason> {
  if (bytes.length === 0) return refuse('replay.empty', 'The recording is empty.')
  if (bytes.subarray(0, MARKER.length).some((byte, i) => byte !== MARKER[i]))
    return refuse('replay.foreign', 'These bytes are no bitplay recording, or were stored as text. A save is none.')
  if (bytes.length < HEADER_SIZE) return refuse('replay.cut-off', 'The recording is cut off within its header.')
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const [version, length] = [view.getUint16(MARKER.length, true), view.getUint32(MARKER.length + 2, true)]
  if (version > VERSION)
    return refuse('replay.newer', `The recording has format ${version}, and this bitplay reads up to ${VERSION}.`)
  if (bytes.length < length)
    return refuse('replay.cut-off', `The recording is cut off: it has ${bytes.length} of ${length} bytes.`)
  if (bytes.length > length) return damaged(`it has ${bytes.length} bytes, and should have ${length}`)
  const end = length - CHECKSUM_SIZE
  if (crc32(bytes.subarray(0, end)) !== view.getUint32(end, true)) return damaged('its checksum does not match')
  return version === 0 ? damaged('there is no format 0') : { ok: true }
}

function readEntries(reader: ByteReader): Entry[] {
  const entries: Entry[] = []
  for (let size = 0; reader.left > 0;) {
    const entry = readEntry(reader)
    if ('patch' in entry) size = measurePatch(size, entry.patch)
    if (size > MAX_STATE_BYTES) throw new MalformedBytes(`a state has ${size} bytes, more than a save can`)
    entries.push(entry)
  }
  if (entries.at(0)?.kind !== 'load') throw new MalformedBytes('it does not begin with a state')
  return entries
}
