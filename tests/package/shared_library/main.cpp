int flat_land_height();

int main() {
    return flat_land_height() == 0 ? 0 : 1;
}
