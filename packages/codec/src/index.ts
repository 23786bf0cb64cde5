// What saves and the wire share. Not published: it is bundled into `bitplay/save` and `bitplay/net`.

export { ByteReader, ByteWriter, MalformedBytes, toBytes } from './bytes.ts'
export { byName, MAX_TIME } from './conventions.ts'
export { hashBytes } from './hash.ts'
