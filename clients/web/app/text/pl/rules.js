export default {
  // Headings
  "rules.start": "Początek",
  "rules.moving": "Ruchy",
  "rules.capturing": "Bicie",
  "rules.huffing": "Kara za pominięte bicie",
  "rules.mills": "Młynki",
  "rules.pieces": "Bierki",
  "rules.check": "Szach i mat",
  "rules.repetition": "Powtórzenia",
  "rules.fights": "Walki",
  "rules.ending": "Koniec gry",

  // Draughts
  "rules.draughts.goal": "Zbij wszystkie bierki przeciwnika albo pozbaw go ruchu.",
  "rules.draughts.start":
    "Gra toczy się na ciemnych polach. Każda strona ma {men} pionów. {side} zaczynają. Gracie na zmianę i nie wolno opuścić kolejki.",
  "rules.draughts.start.example": "Pozycja początkowa, białe na dole.",
  "rules.draughts.man.title": "Pion",
  "rules.draughts.man": "Pion idzie o jedno pole po skosie do przodu.",
  "rules.draughts.man.example": "Ten pion ma dwa ruchy.",
  "rules.draughts.crowning.title": "Promocja",
  "rules.draughts.crowning": "Pion, który kończy ruch w ostatnim rzędzie, zostaje damką.",
  "rules.draughts.crowning.example": "Jeszcze krok i ten pion będzie damką.",
  "rules.draughts.king.title": "Damka",
  "rules.draughts.king": "Damka chodzi po wolnej przekątnej o dowolną liczbę pól, w przód i w tył.",
  "rules.draughts.king.example": "Tę damkę zatrzymują tylko własne piony i brzeg planszy.",
  "rules.draughts.shortKing.title": "Damka",
  "rules.draughts.shortKing": "Damka idzie o jedno pole po skosie, w przód lub w tył.",
  "rules.draughts.shortKing.example": "Ta damka ma cztery ruchy.",
  "rules.draughts.jump.title": "Skok",
  "rules.draughts.jump":
    "Bijesz sąsiednią bierkę przeciwnika, w przód lub w tył, skacząc na wolne pole za nią.",
  "rules.draughts.jump.example": "Białe mogą zbić dowolny z dwóch pionów.",
  "rules.draughts.forwardJump.title": "Skok",
  "rules.draughts.forwardJump":
    "Bijesz sąsiednią bierkę przeciwnika, skacząc na wolne pole za nią. Pion bije tylko do przodu, a damka w obie strony.",
  "rules.draughts.forwardJump.example": "Pion z tyłu jest bezpieczny.",
  "rules.draughts.duty.title": "Bicie jest obowiązkowe",
  "rules.draughts.duty": "Jeśli możesz bić, musisz, a bierka skacze dalej, dopóki może.",
  "rules.draughts.duty.example": "Ten pion bije wszystkie trzy w jednym ruchu.",
  "rules.draughts.choice.title": "Wolny wybór",
  "rules.draughts.choice": "Z kilku bić możesz wybrać dowolne, także mniejsze.",
  "rules.draughts.choice.example": "Białe mogą zbić jeden pion po lewej albo dwa po prawej.",
  "rules.draughts.most.title": "Bicie większości",
  "rules.draughts.most":
    "Musisz wybrać bicie, które zabiera najwięcej bierek. Damka liczy się jak jeden pion.",
  "rules.draughts.most.example": "Białe muszą zbić dwa piony po prawej.",
  "rules.draughts.kingJump.title": "Bicie damką",
  "rules.draughts.kingJump":
    "Damka może bić z daleka. Jeśli nie może bić dalej, staje na dowolnym wolnym polu za zbitą bierką.",
  "rules.draughts.kingJump.example": "Każde zaznaczone pole jest dobre.",
  "rules.draughts.kingGoesOn.title": "Damka bije dalej",
  "rules.draughts.kingGoesOn":
    "Jeśli z któregoś pola za zbitą bierką damka może bić dalej, musi stanąć na takim polu.",
  "rules.draughts.kingGoesOn.example": "Damka musi skręcić na środku i zbić oba piony.",
  "rules.draughts.passesFarRow.title": "Przez ostatni rząd",
  "rules.draughts.passesFarRow": "Pion, który w trakcie bicia tylko mija ostatni rząd, pozostaje pionem.",
  "rules.draughts.passesFarRow.example": "Wskakuje i wyskakuje, więc nie zostaje damką.",
  "rules.draughts.crownedOnTheWay.title": "Promocja w trakcie bicia",
  "rules.draughts.crownedOnTheWay":
    "Pion, który w trakcie bicia dojdzie do ostatniego rzędu, od razu zostaje damką i bije dalej jak ona.",
  "rules.draughts.crownedOnTheWay.example": "Nowa damka bije drugi pion z daleka.",
  "rules.draughts.crowningEnds.title": "Promocja kończy ruch",
  "rules.draughts.crowningEnds":
    "Pion, który wskoczy do ostatniego rzędu, zostaje damką i tam się zatrzymuje.",
  "rules.draughts.crowningEnds.example": "Drugi pion nie ginie w tym ruchu.",
  "rules.draughts.victimsStay":
    "Zbite bierki zdejmuje się dopiero po ruchu. Do tego czasu zagradzają drogę i żadnej nie przeskakuje się dwa razy.",
  "rules.draughts.lapse.title": "Pominięte bicie",
  "rules.draughts.lapse":
    "Tylko w tej odmianie da się pominąć albo przerwać bicie. Przeciwnik wybiera wtedy jedną z trzech odpowiedzi poniżej.",
  "rules.draughts.lapse.example": "Pion w obwódce powinien bić, ale białe ruszają innym.",
  "rules.draughts.huff": "Zabranie: zdejmuje bierkę, która powinna była bić, i wykonuje ruch.",
  "rules.draughts.demand": "Żądanie bicia: twój ruch zostaje cofnięty i musisz wykonać pełne bicie.",
  "rules.draughts.playOn": "Gra dalej: wykonuje ruch i rezygnuje z dwóch pozostałych odpowiedzi.",
  "rules.draughts.longDiagonal.title": "Główna przekątna",
  "rules.draughts.longDiagonal":
    "Samotna damka, która sama zajmuje główną przekątną, remisuje już po {moves} ruchach każdej strony przeciw trzem bierkom, wśród których jest damka.",
  "rules.draughts.longDiagonal.example": "Białe muszą w {moves} ruchach wygrać albo wejść na tę przekątną.",
  "rules.draughts.loss": "Przegrywa ten, kto nie ma bierek albo ruchu.",
  "rules.draughts.repetition":
    "Jest remis, gdy ta sama pozycja z tą samą stroną na ruchu wystąpi trzeci raz.",
  "rules.draughts.quiet": "Jest remis po {moves} ruchach każdej strony samymi damkami bez bicia.",
  "rules.draughts.againstTwo":
    "Samotna damka remisuje po {moves} ruchach każdej strony przeciw jednej lub dwóm bierkom, wśród których jest damka.",
  "rules.draughts.againstThree":
    "Samotna damka remisuje po {moves} ruchach każdej strony przeciw trzem bierkom, wśród których jest damka.",
  "rules.draughts.threeKings":
    "Samotna damka remisuje po {moves} ruchach każdej strony przeciw trzem damkom bez pionów.",
  "rules.draughts.fourOrFive":
    "Gdy na planszy jest cztery lub pięć bierek i obie strony mają damkę, jest remis po {moves} ruchach każdej strony bez bicia i promocji.",
  "rules.draughts.sixOrSeven":
    "Przy sześciu lub siedmiu bierkach ten limit wynosi {moves} ruchów każdej strony.",

  // Morris
  "rules.morris.goal": "Ustawiaj trzy piony w linii i zabieraj po jednym, aż przeciwnikowi zostaną dwa.",
  "rules.morris.start":
    "Plansza jest na początku pusta, a każda strona ma w ręce {men} pionów. Zaczynają białe. Stawiacie na zmianę po jednym na dowolnym wolnym polu. Nie wolno opuścić kolejki.",
  "rules.morris.start.example": "Piony stoją na 24 polach, w których stykają się linie.",
  "rules.morris.slide.title": "Przesuwanie",
  "rules.morris.slide": "Pion na planszy przesuwa się po linii na sąsiednie wolne pole.",
  "rules.morris.slide.example": "Ten pion ma cztery ruchy.",
  "rules.morris.fly.title": "Skakanie",
  "rules.morris.fly":
    "Gdy zostały ci trzy piony, licząc te w ręce, możesz przenieść pion na dowolne wolne pole.",
  "rules.morris.fly.example": "Białe mają trzy piony i skaczą przez planszę.",
  "rules.morris.placeFirst": "Zanim przesuniesz pion, musisz postawić wszystkie.",
  "rules.morris.placeOrSlide":
    "Dopóki masz piony w ręce, w każdej turze wybierasz: stawiasz albo przesuwasz.",
  "rules.morris.mill.title": "Młynek",
  "rules.morris.mill":
    "Trzy twoje piony na jednej linii to młynek. Za każde zamknięcie młynka zabierasz pion przeciwnika.",
  "rules.morris.mill.example": "Białe zamykają młynek i zabierają jeden z pionów w obwódce.",
  "rules.morris.safe.title": "Bezpieczny w młynku",
  "rules.morris.safe":
    "Piona w młynku nie wolno zabrać, chyba że wszystkie piony tej strony na planszy stoją w młynkach.",
  "rules.morris.safe.example": "Zabrać można tylko pion w obwódce.",
  "rules.morris.coupled.title": "Młynek podwójny",
  "rules.morris.coupled":
    "Młynek wolno otwierać i zamykać dowolnie często. Najlepszy jest pion, który wychodząc z jednego młynka, zamyka drugi. Obaj gracze dostają o tym wiadomość.",
  "rules.morris.coupled.example": "Ten pion zabiera coś w każdym ruchu, w górę i w dół.",
  "rules.morris.diagonal.title": "Przekątne",
  "rules.morris.diagonal": "Cztery ukośne linie liczą się do ruchów i młynków tak jak pozostałe.",
  "rules.morris.diagonal.example": "Białe zamykają młynek na przekątnej.",
  "rules.morris.twoMills": "Dwa młynki zamknięte naraz zabierają tylko jeden pion.",
  "rules.morris.blocked.title": "Brak ruchu",
  "rules.morris.blocked": "Przegrywasz, gdy jest twoja kolej, a nie masz ruchu.",
  "rules.morris.blocked.example": "Wszystkie cztery białe piony są zamknięte, więc wygrały czarne.",
  "rules.morris.twoMen": "Przegrywasz, gdy zostaną ci dwa piony, licząc te w ręce.",
  "rules.morris.full": "Jest remis, gdy plansza się zapełni.",
  "rules.morris.repetition": "Jest remis, gdy ta sama pozycja z tą samą stroną na ruchu wystąpi trzeci raz.",
  "rules.morris.quiet": "Jest remis po {moves} ruchach każdej strony bez postawienia i zabrania piona.",

  // Xiangqi
  "rules.xiangqi.goal": "Daj mata wrogiemu generałowi.",
  "rules.xiangqi.start":
    "Bierki stoją na przecięciach linii. Rzeka dzieli planszę na połowy, a każda strona ma pałac: dziewięć pól oznaczonych krzyżem. Zaczynają czerwone i nie wolno opuścić kolejki. Bijesz, wchodząc na bierkę przeciwnika.",
  "rules.xiangqi.start.example": "Pozycja początkowa, czerwone na dole. Każda strona ma te 16 bierek:",
  "rules.xiangqi.general.title": "Generał",
  "rules.xiangqi.general": "O jedno pole po linii. Nigdy nie opuszcza pałacu.",
  "rules.xiangqi.general.example": "W rogu pałacu ma dwa ruchy.",
  "rules.xiangqi.advisor.title": "Doradca",
  "rules.xiangqi.advisor": "O jedno pole po skosie. Nigdy nie opuszcza pałacu.",
  "rules.xiangqi.advisor.example": "Ze środka sięga czterech rogów.",
  "rules.xiangqi.elephant.title": "Słoń",
  "rules.xiangqi.elephant": "Dokładnie o dwa pola po skosie, przez wolne pole. Nigdy nie przekracza rzeki.",
  "rules.xiangqi.elephant.example": "Czarny żołnierz blokuje jedną z czterech dróg.",
  "rules.xiangqi.horse.title": "Koń",
  "rules.xiangqi.horse":
    "O jedno pole po linii, a potem o jedno po skosie na zewnątrz. Nie skacze: bierka na pierwszym polu go blokuje.",
  "rules.xiangqi.horse.example": "Żołnierz z przodu odbiera mu dwa ruchy.",
  "rules.xiangqi.chariot.title": "Rydwan",
  "rules.xiangqi.chariot": "Na dowolną odległość po wolnej linii.",
  "rules.xiangqi.chariot.example": "Może zbić konia, a przed własnymi bierkami się zatrzymuje.",
  "rules.xiangqi.cannon.title": "Armata",
  "rules.xiangqi.cannon":
    "Porusza się jak rydwan, ale bije tylko, przeskakując dokładnie jedną bierkę dowolnego koloru.",
  "rules.xiangqi.cannon.example": "Może zbić rydwan ponad żołnierzem, ale nie żołnierza.",
  "rules.xiangqi.soldier.title": "Żołnierz",
  "rules.xiangqi.soldier":
    "O jedno pole do przodu, a za rzeką także o jedno w bok. Nigdy się nie cofa i nie ma promocji.",
  "rules.xiangqi.soldier.example": "Żołnierz za rzeką ma trzy ruchy. Drugi ma jeden.",
  "rules.xiangqi.check.title": "Szach",
  "rules.xiangqi.check":
    "Generał, którego można by zbić, jest w szachu. Szach trzeba od razu usunąć, a żaden ruch nie może zostawić własnego generała w szachu.",
  "rules.xiangqi.check.example": "Rydwan szachuje. Czerwone mogą zasłonić się doradcą albo odejść.",
  "rules.xiangqi.facing.title": "Generałowie naprzeciw siebie",
  "rules.xiangqi.facing": "Generałowie nigdy nie mogą stać na jednej linii pionowej, gdy nic ich nie dzieli.",
  "rules.xiangqi.facing.example": "Czerwony generał nie może pójść w lewo.",
  "rules.xiangqi.checkmate.title": "Mat",
  "rules.xiangqi.checkmate": "Kto nie może usunąć szacha, przegrywa.",
  "rules.xiangqi.checkmate.example": "Jeden rydwan szachuje, a drugi pilnuje wyjścia.",
  "rules.xiangqi.stalemate": "Kto nie ma dozwolonego ruchu, przegrywa także bez szacha.",
  "rules.xiangqi.perpetualCheck.title": "Wieczny szach",
  "rules.xiangqi.perpetualCheck":
    "Gdy pozycja wystąpi czwarty raz, przegrywa strona, która szachowała w każdym ruchu.",
  "rules.xiangqi.perpetualCheck.example":
    "Rydwan szachuje w górę i w dół. Czerwone muszą zagrać inaczej albo przegrają.",
  "rules.xiangqi.perpetualChase.title": "Wieczny pościg",
  "rules.xiangqi.perpetualChase":
    "Jeśli takiej nie ma, przegrywa strona, która w każdym ruchu, bez żadnego szacha, na nowo groziła zbiciem tej samej niebronionej bierki.",
  "rules.xiangqi.perpetualChase.example":
    "Rydwan goni armatę tam i z powrotem. Czerwone muszą zagrać inaczej albo przegrają.",
  "rules.xiangqi.protected.title": "Broniona bierka",
  "rules.xiangqi.protected":
    "Bierkę bronioną wolno ścigać. Jednak koń ani armata nie mogą ścigać rydwanu, a doradca ani słoń rydwanu, konia czy armaty.",
  "rules.xiangqi.protected.example": "Czarny rydwan broni armaty, więc ten pościg to remis.",
  "rules.xiangqi.fourthTime":
    "Za trzecim razem obaj gracze dostają ostrzeżenie z informacją, kto musi zagrać inaczej. Gdy żadna strona nie zawiniła albo obie tak samo, czwarty raz to remis.",
  "rules.xiangqi.mayChase": "Żołnierz i generał mogą ścigać każdą bierkę i nie przegrywają przez to.",
  "rules.xiangqi.noChase":
    "Pościgiem nie jest atak na żołnierza przed rzeką, atakowanie dwóch bierek na zmianę ani propozycja wymiany takich samych bierek.",
  "rules.xiangqi.noAttackers":
    "Jest remis, gdy żadna strona nie ma bierki mogącej przejść rzekę: rydwanu, konia, armaty ani żołnierza.",
  "rules.xiangqi.quiet":
    "Jest remis po {moves} ruchach każdej strony bez bicia. Każdy szach ponad dziesięć, dany w tym czasie przez stronę częściej szachującą, wydłuża limit o jeden ruch.",
  "rules.xiangqi.time":
    "Gdy skończy ci się czas, przegrywasz, ale jest remis, jeśli przeciwnik nie ma bierki mogącej przejść rzekę.",

  // Junqi
  "rules.junqi.goal": "Zdobądź flagę wroga. Widzisz, gdzie stoją jego bierki, ale nie wiesz, czym są.",
  "rules.junqi.start":
    "Każda strona w tajemnicy wypełnia swoją połowę 25 bierkami, zostawiając pięć okrągłych obozów pustych. Zaczynają czerwone. Gracie na zmianę i nie wolno opuścić kolejki.",
  "rules.junqi.start.example":
    "Przykładowy początek oczami czerwonych. Armia ma te bierki, z żołnierzami od najsilniejszego:",
  "rules.junqi.flagPlace": "Flaga stoi w jednej z dwóch kwater głównych w ostatnim rzędzie.",
  "rules.junqi.minePlace": "Miny stoją w dwóch ostatnich rzędach.",
  "rules.junqi.bombPlace": "Bomby nie mogą stać w pierwszym rzędzie.",
  "rules.junqi.road.title": "Drogi",
  "rules.junqi.road": "Bierka idzie o jeden krok po dowolnej linii.",
  "rules.junqi.road.example": "Ze środkowego obozu wychodzi osiem dróg.",
  "rules.junqi.railway.title": "Tory",
  "rules.junqi.railway": "Po torach może zamiast tego jechać prosto na dowolną odległość, przez wolne pola.",
  "rules.junqi.railway.example": "Brygadier może przejechać przez front i zaatakować.",
  "rules.junqi.engineer.title": "Saperzy",
  "rules.junqi.engineer": "Tylko saper może skręcać na torach.",
  "rules.junqi.engineer.example": "Dociera na drugą stronę przez dwa zakręty.",
  "rules.junqi.camp":
    "Bierki w obozie nie można zaatakować, ale ona może z niego atakować. Do pustego obozu może wejść każda strona.",
  "rules.junqi.immobile": "Miny i flaga nigdy się nie poruszają.",
  "rules.junqi.mayLeave": "Każda inna bierka może opuścić kwaterę główną.",
  "rules.junqi.held": "Bierka w kwaterze głównej, własnej lub wroga, już się nie rusza.",
  "rules.junqi.attack.title": "Atak",
  "rules.junqi.attack":
    "Wejdź na bierkę wroga, aby ją zaatakować. Wygrywa wyższy stopień, a równe giną obie. Zwycięski atakujący zajmuje pole. Wiesz, kto zginął, ale nie znasz stopnia wroga.",
  "rules.junqi.attack.example": "Generał pokonuje pułkownika. W grze nie widać stopni niebieskich.",
  "rules.junqi.bomb": "Bomba ginie razem z każdą bierką, którą atakuje lub która ją atakuje, nawet z miną.",
  "rules.junqi.mineFalls": "Saper rozbraja minę i przeżywa. Każdy inny żołnierz ginie razem z miną.",
  "rules.junqi.mineStays": "Saper rozbraja minę i przeżywa. Każdy inny żołnierz ginie, a mina zostaje.",
  "rules.junqi.marshal": "Gdy ginie marszałek, flaga jego strony zostaje wszystkim pokazana.",
  "rules.junqi.flag":
    "Przegrywasz, gdy twoja flaga zostanie zdobyta lub wysadzona. Po partii obie armie zostają odsłonięte.",
  "rules.junqi.noMove":
    "Przegrywasz, gdy jest twoja kolej, a nie masz ruchu. Jeśli przeciwnik też by go nie miał, jest remis.",
  "rules.junqi.quiet":
    "Jest remis po {moves} ruchach każdej strony bez ataku. Powtórzenie pozycji nie kończy partii.",
};
