// flags: --compiler=clang -Wall
typedef int *handle;
int *_Nullable find(const char *_Nonnull name, handle _Nonnull table, int *_Null_unspecified *_Nullable out);
void run(char *_Nonnull const words[_Nullable], void (*_Nonnull done)(void));
int _Nonnull number; // error: needs a pointer, and not 'int'

int length(const char *_Nonnull text) { return text ? 1 : 0; }
void calls(handle table) {
  find("a", table, 0);
  find(0, table, 0); // warning: null pointer passed as argument 1 of 'find'
  find("a", 0, 0);   // warning: null pointer passed as argument 2 of 'find'
}
