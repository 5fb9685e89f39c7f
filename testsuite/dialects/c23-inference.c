// flags: -std=c23
auto whole = 1L;
static_assert(_Generic(whole, long: 1));
void infer(const int fixed, int array[2]) {
  auto copy = fixed;
  copy++;
  const auto kept = array; // note at `kept`: declared here
  kept = nullptr; // error at `=`: read-only variable 'kept' cannot be assigned to: its type is 'int *const'
  static auto counter = 0u;
  auto bare; // error at `bare`: 'auto' needs a variable with an expression as its initializer
  auto *pointer = array; // error at `pointer`: 'auto' needs a plain name, without '*', '[]' or '()'
  auto listed = { 1 }; // error at `listed`: 'auto' needs a variable with an expression as its initializer
  auto one = 1, two = 2; // error at `two`: 'auto' and '__auto_type' can declare only one variable at a time
  { auto copy = copy; } // error: 'copy' is used in its own initializer, before its type or
  auto int classic = 1;
}
