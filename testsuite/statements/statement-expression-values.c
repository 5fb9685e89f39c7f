// flags: -Wall
struct point { int x; };
void work(void);
#define STUB() ({ 0; })
void values(struct point point, int n) {
  STUB();
  ({ work(); n; });
  ({ point; }).x = 3;
  ({ work(); point; }).x = 3; // error at `=`: member 'x' is not an lvalue, so it cannot be assigned to
}
