import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { packPackage } from './pack.ts'

/** What npm takes as a package's name, and HTML and JSON as plain text. */
const NAME = /^[a-z\d][\w.-]{0,213}$/i

/** Throws unless the folder is missing or empty, and has a name that suits a project. */
export async function checkFolder(folder: string): Promise<void> {
  const name = folder && basename(resolve(folder))
  if (!NAME.test(name) || name === 'node_modules') {
    throw new Error(`"${name}" cannot name a project; use a-z, digits and dashes, as in my-game`)
  }
  const entries = await readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === 'ENOENT') return []
    throw cause.code === 'ENOTDIR' ? new Error(`${folder} is a file, or lies in one; choose another name`) : cause
  })
  if (entries.length > 0) throw new Error(`${folder} is not empty; choose a new or an empty folder`)
}

/** Writes the template of the package at `root` into the folder, with a tarball of that package. */
export async function writeProject(folder: string, root: string): Promise<void> {
  // All is ready before the first write, so a failure leaves no half project in the way of the next try.
  const files = await readTemplate(join(root, 'dist/template'), basename(resolve(folder)).toLowerCase())
  files.set('vendor/bitplay.tgz', await packPackage(root))

  const made: string[] = []
  try {
    for (const [file, content] of files) {
      const path = join(folder, file)
      const newFolder = await mkdir(dirname(path), { recursive: true })
      if (newFolder) made.push(newFolder)
      await writeFile(path, content, { flag: 'wx' })
      made.push(path)
    }
  } catch (error) {
    for (const path of made) await rm(path, { recursive: true, force: true })
    throw error
  }
}

/** Files that npm or the checkout's own tools would act on end in `.template`. */
async function readTemplate(template: string, name: string): Promise<Map<string, string | Buffer>> {
  const files = new Map<string, string | Buffer>()
  for (const entry of await readdir(template, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    const path = join(entry.parentPath, entry.name)
    const bytes = await readFile(path)
    const content = bytes.includes('{{name}}') ? bytes.toString().replaceAll('{{name}}', name) : bytes
    files.set(relative(template, path).replace(/\.template$/, ''), content)
  }
  return files
}
