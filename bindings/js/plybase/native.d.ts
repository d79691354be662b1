// What this package uses of the module that Emscripten writes.

export interface Native {
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  };
  UTF8ToString(text: number): string;
  stringToNewUTF8(text: string): number;
  getValue(place: number, type: "*"): number;
  _malloc(bytes: number): number;
  _free(place: number): void;
  _plybase_message(): number;
  _plybase_js_open(...pathAndShipped: number[]): number;
  _plybase_js_ask(db: number, ...textsAndPlace: number[]): number;
}

export default function start(settings: object): Promise<Native>;
