import { MalformedBytes, type ByteReader, type ByteWriter } from '@bitplay/codec'
import { mustBe } from '@bitplay/core/plugin'

/** A short text in ASCII, as most tags and ids are, goes as its length and its characters, which spares it the encoders. */
const MAX_SHORT = 126
/** In place of that length: any other text follows as JSON. */
const AS_JSON = 127

function isShortAscii(text: string): boolean {
  if (text.length > MAX_SHORT) return false
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0x7f) return false
  return true
}

export function writeText(out: ByteWriter, text: string): void {
  if (!isShortAscii(text)) {
    out.byte(AS_JSON)
    return out.json(text)
  }
  out.byte(text.length)
  for (let i = 0; i < text.length; i++) out.byte(text.charCodeAt(i))
}

export function readText(reader: ByteReader): string {
  const length = reader.byte()
  if (length <= MAX_SHORT) return reader.ascii(length)
  const text = reader.json()
  if (typeof text !== 'string') throw new MalformedBytes(mustBe('a text', 'a string', text))
  return text
}
