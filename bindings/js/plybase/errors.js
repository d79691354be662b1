export class PlybaseError extends Error {
  name = "PlybaseError";
}
export class InputError extends PlybaseError {
  name = "InputError";
}
export class LimitError extends InputError {
  name = "LimitError";
}
export class FileError extends PlybaseError {
  name = "FileError";
}
export class DamagedFileError extends FileError {
  name = "DamagedFileError";
}
export class LoadError extends FileError {
  name = "LoadError";
}
