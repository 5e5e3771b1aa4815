#include "dungeon.hpp"

int main(int argc, char** argv) {
    return tw::run_folder(argc, argv, DUNGEON_FOLDER, dungeon::set_up);
}
