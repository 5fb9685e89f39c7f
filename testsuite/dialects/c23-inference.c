// flags: -std=c23
auto whole = 1L;
static_assert(_Generic(whole, long: 1));
void infer(const int fixed, int array[2]) {
  auto copy = fixed;
  copy++;
  const auto kept = array; // note at `kept`: declared here
  kept = nullptr; // error: cannot assign to the variable 'kept', which has the
  static auto counter = 0u;
  auto bare; // error: 'auto' needs a variable that an expression initializes
  auto *pointer = array; // error: 'auto' needs a plain name as its declarator
  auto listed = { 1 }; // error: 'auto' needs a variable that an expression initializes
  auto one = 1, two = 2; // error: a declaration that infers its type may declare only one name
  { auto copy = copy; } // error: 'copy' is used in its own initializer, before its type or
  auto int classic = 1;
}
