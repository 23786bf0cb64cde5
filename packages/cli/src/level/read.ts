import { readFile, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { readGltf, readLdtk, readTiled, type LdtkOptions, type LevelResult } from '@bitplay/levels'
import { loadDecoders } from './decoders.ts'

/** The readers' options that have a flag. */
export type ReadOptions = Pick<LdtkOptions, 'names' | 'find' | 'level' | 'fields'>

/** Reads a level with the files that it links to. A refusal is thrown. */
export async function readLevelFile(file: string, options: ReadOptions): Promise<LevelResult & { ok: true }> {
  const result = await readByEnding(file, options).catch(blameFlag)
  if (!result.ok) throw new Error(result.message)
  return result
}

/** Tiled's maps have many endings, so its reader gets all that are not another's. */
async function readByEnding(file: string, { level, fields, ...flags }: ReadOptions): Promise<LevelResult> {
  const bytes = await readBytes(file)
  const options = { ...flags, file, resolve: (path: string) => readBytes(resolve(dirname(file), path)) }
  if (/\.ldtkl?$/i.test(file)) return readLdtk(bytes, { ...options, level, fields })
  if (level !== undefined || fields) throw new Error('--level and --field are only for LDtk files')
  if (/\.gl(b|tf)$/i.test(file)) return readGltf(bytes, { ...options, ...(await loadDecoders()) })
  return readTiled(bytes, options)
}

/** A reader rejects only for a bad option, and words that for programmers. */
function blameFlag(cause: Error): never {
  const kinds = /^read\w+: (name|find)s?\b.*?(one of .*?), got/.exec(cause.message)
  throw kinds ? new Error(`a kind in --${kinds[1]} must be ${kinds[2]}`, { cause }) : cause
}

/** A level may link to anything, and reading a device or a pipe might never end. */
async function readBytes(path: string): Promise<Uint8Array> {
  const found = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error(`${path}: there is no such file`, { cause }) : cause
  })
  if (!found.isFile()) throw new Error(`${path}: this is ${found.isDirectory() ? 'a folder, ' : ''}not a file`)
  return readFile(path)
}
