/* Valid C that gcc and clang pass in silence. ctyck -Wall finds the bound that cannot be right. */
void clear(int rows, int columns, double (*grid)[columns]);

void prepare(int rows, int columns) {
    double padded[rows][columns + 2];
    clear(rows, columns, padded);
}
